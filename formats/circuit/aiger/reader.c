#include <inttypes.h>

#include "circuit/aiger/parser.h"
#include "circuit/format_readers.h"

bd_netlist *bd_aiger_read(bd_input *input, const bd_read_options *options, bd_error *err)
{
    bd_aiger_parser parser = {.input = input, .err = err};
    if (!bd_aiger_read_header(&parser))
        return NULL;
    bd_netlist *netlist =
        parser.binary ? bd_aiger_read_binary(&parser) : bd_aiger_read_text(&parser);
    if (!netlist || !bd_aiger_read_symbols(&parser, netlist)) {
        bd_netlist_free(netlist);
        return NULL;
    }
    const uint32_t *counts = parser.counts;
    netlist->bad_count = counts[BD_AIGER_BAD];
    netlist->constraint_count = counts[BD_AIGER_CONSTRAINTS];
    if (counts[BD_AIGER_JUSTICE] || counts[BD_AIGER_FAIRNESS])
        bd_note(options->notes,
                "%s: justice and fairness properties (%" PRIu32 " and %" PRIu32
                ") are left out of the outputs",
                bd_input_name(input), counts[BD_AIGER_JUSTICE], counts[BD_AIGER_FAIRNESS]);
    return netlist;
}
