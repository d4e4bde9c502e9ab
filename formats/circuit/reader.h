/* reader.h: a circuit file of any format, read into a netlist. */
#ifndef BD_CIRCUIT_READER_H
#define BD_CIRCUIT_READER_H

#include "circuit/netlist.h"
#include "circuit/undriven.h"
#include "io/input.h"

typedef enum bd_circuit_format {
    BD_CIRCUIT_AUTO, /* found from the content */
    BD_CIRCUIT_AIGER,
    BD_CIRCUIT_BLIF,
    BD_CIRCUIT_BENCH,
    BD_CIRCUIT_BRISTOL,
    BD_CIRCUIT_JSON,
    BD_CIRCUIT_YOSYS,
    BD_CIRCUIT_FORMAT_COUNT
} bd_circuit_format;

/* By format, then NULL: "auto", "aiger", "blif", "bench", "bristol", "json", "yosys". */
extern const char *const bd_circuit_format_names[BD_CIRCUIT_FORMAT_COUNT + 1];

/* Zeroed options are the defaults. */
typedef struct bd_read_options {
    bd_circuit_format format;
    bd_undriven undriven;
    const bd_notes *notes;       /* may be NULL */
    bd_circuit_format *detected; /* unless NULL, receives the format that was read */
} bd_read_options;

/* "-" is standard input. Errors borrow `path`. */
bd_netlist *bd_circuit_read(const char *path, const bd_read_options *options, bd_error *err);
/* The same from an input that may have been peeked at, but of which nothing is consumed. */
bd_netlist *bd_circuit_read_from(bd_input *input, const bd_read_options *options, bd_error *err);

#endif
