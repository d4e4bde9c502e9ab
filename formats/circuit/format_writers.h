/* format_writers.h: the writer of each format, for writer.c to choose from.
 * Each notes the names that it changes, and leaves the check of `out` to its caller. */
#ifndef BD_CIRCUIT_FORMAT_WRITERS_H
#define BD_CIRCUIT_FORMAT_WRITERS_H

#include "circuit/netlist.h"
#include "io/writer.h"

typedef bool bd_format_writer(const bd_netlist *netlist, bd_writer *out, const bd_notes *notes,
                              bd_error *err);

bd_format_writer bd_write_binary_aiger, bd_write_text_aiger, bd_write_blif, bd_write_json_circuit;

#endif
