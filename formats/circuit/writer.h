/* writer.h: writes a netlist as a circuit file.
 * The file always has the netlist's function, with its inputs, outputs and state bits in the same
 * order. Whatever else the format cannot hold, such as a name or a clock, earns a note. */
#ifndef BD_CIRCUIT_WRITER_H
#define BD_CIRCUIT_WRITER_H

#include "circuit/netlist.h"
#include "io/writer.h"

typedef enum bd_written_format {
    BD_WRITTEN_AIG,
    BD_WRITTEN_AAG,
    BD_WRITTEN_BLIF,
    BD_WRITTEN_JSON,
    BD_WRITTEN_FORMATS
} bd_written_format;

/* "aig", "aag", "blif" and "json", which are also the extensions; then NULL. */
extern const char *const bd_written_format_names[BD_WRITTEN_FORMATS + 1];

/* Goes by the extension, in any letter case. Call it before the work, to refuse a path early. */
bool bd_written_format_of(const char *path, bd_written_format *format, bd_error *err) BD_MUST_USE;

/* The netlist need not have nets. Leaves the flush to the caller. `notes` may be NULL. */
bool bd_circuit_write(const bd_netlist *netlist, bd_written_format format, bd_writer *out,
                      const bd_notes *notes, bd_error *err) BD_MUST_USE;

#endif
