#include "options/circuit_options.h"

#include <string.h>

static const char *const undriven_choices[] = {
    [BD_UNDRIVEN_REFUSE] = "error", [BD_UNDRIVEN_ZERO] = "0", [BD_UNDRIVEN_INPUT] = "input", NULL};

/* AIGER also goes by the names that `convert --format` has for it. */
static bool read_format(const bd_option *option, const char *text, void *field, bd_error *err)
{
    bool is_aiger = !strcmp(text, "aig") || !strcmp(text, "aag");
    return bd_read_choice(option, is_aiger ? bd_circuit_format_names[BD_CIRCUIT_AIGER] : text,
                          field, err);
}

static const bd_option circuit_options[] = {
    {.name = "input-format",
     .value = "FORMAT",
     .help = "the circuit's format, which is otherwise found from its content",
     .read = read_format,
     .offset = offsetof(bd_read_options, format),
     .choices = bd_circuit_format_names},
    {.name = "undriven",
     .value = "MODE",
     .help = "what a net that is read but never driven becomes",
     .read = bd_read_choice,
     .offset = offsetof(bd_read_options, undriven),
     .choices = undriven_choices},
    {0},
};

const bd_option_group bd_circuit_group = {.title = "Reading circuits", .options = circuit_options};

const bd_option_group bd_idle_circuit_group = {
    .title = "Reading circuits, which every command accepts; here none is read",
    .options = circuit_options};

bd_netlist *bd_load_circuit(bd_session *session, const bd_read_options *options, const char *path,
                            bd_error *err)
{
    bd_read_options with_notes = *options;
    with_notes.notes = &session->console.notes;
    return bd_circuit_read(path, &with_notes, err);
}
