/* text_dump.c: the rows of `rewrite` and `validate`. */
#include <inttypes.h>

#include "io/name_writer.h"
#include "ledger/dump.h"

static void write_reference(bd_writer *out, bd_ref ref)
{
    bd_write(out, bd_ref_negated(ref) ? " !" : " ");
    bd_write_number(out, bd_ref_node(ref));
}

static void write_node(bd_writer *out, const bd_checked_rewrite *run, uint32_t id)
{
    const bd_strata *strata = &run->ledger.strata;
    const bd_ledger_node *node = &strata->nodes[id];
    bd_write_number(out, id);
    bd_write_char(out, ' ');
    bd_write(out, strata->ops[node->op].name);
    if (node->op == BD_LEDGER_IN && node->operands[0] < run->ledger.input_count) {
        bd_write_char(out, ' ');
        bd_write_field(out, bd_names_get(&run->circuit->input_names, node->operands[0]));
    }
    for (unsigned i = 0; i < bd_strata_arity(strata, id); i++)
        write_reference(out, node->operands[i]);
    bd_write_char(out, '\n');
}

static void write_stratum(bd_writer *out, const bd_checked_rewrite *run, uint32_t s,
                          bool with_nodes)
{
    const bd_strata *strata = &run->ledger.strata;
    const bd_stratum *record = &strata->records[s];
    bd_write(out, "stratum ");
    bd_write_number(out, s);
    bd_write(out, " start=");
    bd_write_number(out, record->start);
    bd_write(out, " count=");
    bd_write_number(out, record->count);
    bd_write_char(out, '\n');
    for (uint32_t id = record->start; with_nodes && id < bd_strata_end(strata, s); id++)
        write_node(out, run, id);
}

static void write_validator_rows(bd_writer *out, const bd_validation *validations,
                                 const char *row_end)
{
    for (bd_validator v = 0; v < BD_VALIDATOR_COUNT; v++)
        bd_write_format(out, "validator %s %s %s%s", bd_validator_name(v),
                        bd_validity_name(validations[v].validity), validations[v].detail, row_end);
}

void bd_write_ledger_findings(bd_writer *out, const bd_checked_rewrite *run, const char *row_end)
{
    const bd_rewrite_summary *summary = &run->ledger.summary;
    write_validator_rows(out, run->validations, row_end);
    bd_write_format(out,
                    "summary gates=%" PRIu32 " xors=%" PRIu32 " before=%" PRIu32 " rounds=%" PRIu64
                    " tiers=%" PRIu64 " converged=%s%s",
                    summary->gates, summary->xors, summary->gates_before, summary->rounds,
                    summary->tiers, summary->converged ? "yes" : "no", row_end);
}

void bd_write_ledger_text(bd_writer *out, const bd_checked_rewrite *run, bool with_nodes)
{
    bd_write(out, "# booldiff rewrite 1\n");
    if (run->state_is_cut)
        bd_write(out, "# state cut\n");
    for (uint32_t s = 0; s < run->ledger.strata.count; s++)
        write_stratum(out, run, s, with_nodes);
    for (uint32_t o = 0; o < run->ledger.output_count; o++) {
        bd_write(out, "output ");
        bd_write_field(out, bd_names_get(&run->circuit->output_names, o));
        write_reference(out, run->ledger.outputs[o]);
        bd_write_char(out, '\n');
    }
    bd_write_ledger_findings(out, run, "\n");
    bd_write(out, "# end\n");
}

void bd_write_validation_result(bd_writer *out, const bd_validation *validations)
{
    bd_write(out, "# booldiff validate 1\n");
    write_validator_rows(out, validations, "\n");
    bd_write(out, "# end\n");
}
