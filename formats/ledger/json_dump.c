/* json_dump.c: the JSON ledger, with a line for each stratum and each output. */
#include <inttypes.h>

#include "io/name_writer.h"
#include "ledger/dump.h"

static void write_inputs(bd_writer *out, const bd_names *names)
{
    bd_write(out, "\"inputs\":[");
    for (uint32_t i = 0; i < names->count; i++) {
        bd_write(out, i ? "," : "");
        bd_write_json_string(out, bd_names_get(names, i));
    }
    bd_write(out, "],\n");
}

static void write_nodes(bd_writer *out, const bd_strata *strata, uint32_t s)
{
    bd_write(out, ",\"nodes\":[");
    for (uint32_t start = strata->records[s].start, id = start; id < bd_strata_end(strata, s);
         id++) {
        const bd_ledger_node *node = &strata->nodes[id];
        bd_write(out, id > start ? ",[\"" : "[\"");
        bd_write(out, strata->ops[node->op].name);
        bd_write(out, "\",");
        bd_write_number(out, node->operands[0]);
        bd_write_char(out, ',');
        bd_write_number(out, node->operands[1]);
        bd_write_char(out, ']');
    }
    bd_write_char(out, ']');
}

static void write_strata(bd_writer *out, const bd_strata *strata, bool with_nodes)
{
    bd_write(out, "\"strata\":[");
    for (uint32_t s = 0; s < strata->count; s++) {
        bd_write(out, s ? ",\n{\"start\":" : "\n{\"start\":");
        bd_write_number(out, strata->records[s].start);
        bd_write(out, ",\"count\":");
        bd_write_number(out, strata->records[s].count);
        bd_write(out, ",\"tier\":");
        bd_write_number(out, strata->records[s].tier);
        if (with_nodes)
            write_nodes(out, strata, s);
        bd_write_char(out, '}');
    }
    bd_write(out, "],\n");
}

static void write_outputs(bd_writer *out, const bd_checked_rewrite *run)
{
    bd_write(out, "\"outputs\":[");
    for (uint32_t o = 0; o < run->ledger.output_count; o++) {
        bd_write(out, o ? ",\n{\"name\":" : "\n{\"name\":");
        bd_write_json_string(out, bd_names_get(&run->circuit->output_names, o));
        bd_write(out, ",\"ref\":");
        bd_write_number(out, run->ledger.outputs[o]);
        bd_write_char(out, '}');
    }
    bd_write(out, "],\n");
}

static void write_by_validator(bd_writer *out, const char *key, const char *const *texts)
{
    bd_write_format(out, "\"%s\":{", key);
    for (bd_validator v = 0; v < BD_VALIDATOR_COUNT; v++) {
        bd_write_format(out, "%s\"%s\":", v ? "," : "", bd_validator_name(v));
        bd_write_json_string(out, texts[v]);
    }
    bd_write(out, "},\n");
}

static void write_validators(bd_writer *out, const bd_checked_rewrite *run)
{
    const char *verdicts[BD_VALIDATOR_COUNT], *details[BD_VALIDATOR_COUNT];
    for (int v = 0; v < BD_VALIDATOR_COUNT; v++) {
        verdicts[v] = bd_validity_name(run->validations[v].validity);
        details[v] = run->validations[v].detail;
    }
    write_by_validator(out, "validators", verdicts);
    write_by_validator(out, "details", details);
    const bd_emission_audit *audit = &run->ledger.audit;
    bd_write_format(out,
                    "\"emission\":{\"sites\":%" PRIu64 ",\"slots\":%" PRIu64 ",\"enabled\":%" PRIu64
                    "},\n",
                    audit->sites, audit->slots, audit->enabled);
}

static void write_summary(bd_writer *out, const bd_rewrite_summary *summary)
{
    bd_write_format(out,
                    "\"summary\":{\"gates\":%" PRIu32 ",\"xors\":%" PRIu32 ",\"before\":%" PRIu32
                    ",\"rounds\":%" PRIu64 ",\"tiers\":%" PRIu64 ",\"converged\":%s}",
                    summary->gates, summary->xors, summary->gates_before, summary->rounds,
                    summary->tiers, summary->converged ? "true" : "false");
}

void bd_write_ledger_json(bd_writer *out, const bd_checked_rewrite *run, bool with_nodes)
{
    bd_write_format(out, "{\"format\":\"%s\",\"version\":%d,%s\n", BD_LEDGER_FORMAT_NAME,
                    BD_LEDGER_FORMAT_VERSION, run->state_is_cut ? "\"state\":\"cut\"," : "");
    write_inputs(out, &run->circuit->input_names);
    write_strata(out, &run->ledger.strata, with_nodes);
    write_outputs(out, run);
    write_validators(out, run);
    write_summary(out, &run->ledger.summary);
    bd_write(out, "}\n");
}
