/* validate.c: runs the validators on a saved ledger. */
#include "command.h"
#include "ledger/dump.h"
#include "ledger/reader.h"
#include "options/circuit_options.h"
#include "options/output_options.h"
#include "options/tuning_options.h"

typedef struct settings {
    bd_output_options output;
    bd_read_options circuit;
    bd_tuning_options tuning;
} settings;

static bool validate_file(const char *path, bd_validation *validations, bd_error *err)
{
    bd_input *input = bd_input_open(path, err);
    if (!input)
        return false;
    bd_saved_ledger saved;
    bool ok = bd_saved_ledger_read(input, &saved, err);
    bd_ledger_evidence evidence = bd_saved_ledger_evidence(&saved);
    ok = ok && bd_validate_ledger(&evidence, validations, err);
    bd_saved_ledger_free(&saved);
    bd_input_close(input);
    return ok;
}

static bd_exit run(bd_session *session, void *values, bd_error *err)
{
    const settings *s = values;
    bd_validation validations[BD_VALIDATOR_COUNT];
    bd_writer *out = bd_session_open_output(session, s->output.path, err);
    if (!out || !validate_file(session->operands[0], validations, err))
        return BD_EXIT_TROUBLE;
    bd_write_validation_result(out, validations);
    if (s->tuning.stats)
        bd_report_stats(&session->console, NULL);
    return bd_any_validator_failed(validations) ? BD_EXIT_FINDING : BD_EXIT_SUCCESS;
}

static const bd_group_use groups[] = {
    {&bd_output_group, offsetof(settings, output), NULL},
    {&bd_idle_circuit_group, offsetof(settings, circuit), "--input-format"},
    {&bd_idle_tuning_group, offsetof(settings, tuning), NULL},
    {0},
};

const bd_command bd_validate_command = {
    .name = "validate",
    .summary = "run the validators on a saved JSON ledger",
    .operands = "LEDGER",
    .least_operands = 1,
    .most_operands = 1,
    .description = "Checks a ledger saved by 'booldiff rewrite --format json', trusting none of "
                   "the verdicts that it records. Each validator passes, fails, or is skipped "
                   "because the file cannot tell. The exit status is 1 if one fails.",
    .examples = "booldiff rewrite adder.blif --format json -o adder.ledger.json\n"
                "booldiff validate adder.ledger.json\n",
    .groups = groups,
    .settings_size = sizeof(settings),
    .run = run,
};
