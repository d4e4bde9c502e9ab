#include "circuit/writer.h"

#include <string.h>
#include <strings.h>

#include "base/quote.h"
#include "circuit/format_writers.h"

const char *const bd_written_format_names[] = {"aig", "aag", "blif", "json", NULL};

typedef struct format_traits {
    const char *title;
    bd_format_writer *write;
    bool holds_clocks;
    bool is_aiger; /* alone in holding bad-state outputs, constraints and computed resets */
} format_traits;

static const format_traits traits[BD_WRITTEN_FORMATS] = {
    [BD_WRITTEN_AIG] = {"AIGER", bd_write_binary_aiger, .is_aiger = true},
    [BD_WRITTEN_AAG] = {"AIGER", bd_write_text_aiger, .is_aiger = true},
    [BD_WRITTEN_BLIF] = {"BLIF", bd_write_blif, .holds_clocks = true},
    [BD_WRITTEN_JSON] = {"a JSON circuit", bd_write_json_circuit, .holds_clocks = false},
};

bool bd_written_format_of(const char *path, bd_written_format *format, bd_error *err)
{
    const char *dot = strrchr(path, '.');
    for (*format = 0; dot && *format < BD_WRITTEN_FORMATS; ++*format)
        if (strcasecmp(dot + 1, bd_written_format_names[*format]) == 0)
            return true;
    bd_fail_at(err, path, 0, "this name does not tell which circuit format to write");
    return bd_hint(err, "end it in .aig, .aag, .blif or .json");
}

static void note_lost_clocks(const bd_netlist *netlist, const char *title, const bd_notes *notes)
{
    for (uint32_t s = 0; s < netlist->state_count; s++)
        if (netlist->states[s].trigger != BD_TRIGGER_IMPLICIT) {
            bd_note(notes, "%s cannot hold clocks, so every state bit steps once a cycle", title);
            return;
        }
}

static void note_lost_resets(const bd_netlist *netlist, const char *title, const bd_notes *notes)
{
    for (uint32_t s = 0; s < netlist->state_count; s++)
        if (netlist->states[s].init == BD_INIT_FUNCTION) {
            const char *name =
                bd_names_get(&netlist->input_names, netlist->primary_input_count + s);
            bd_note(notes,
                    "%s cannot reset state to another signal, so %s and any like it have no "
                    "initial value",
                    title, bd_show(name).text);
            return;
        }
}

static void note_losses(const bd_netlist *netlist, const format_traits *format,
                        const bd_notes *notes)
{
    if (!format->holds_clocks)
        note_lost_clocks(netlist, format->title, notes);
    if (format->is_aiger)
        return;
    note_lost_resets(netlist, format->title, notes);
    if (netlist->bad_count || netlist->constraint_count)
        bd_note(notes, "%s cannot mark bad states or constraints, so they become plain outputs",
                format->title);
    if (netlist->alias_count)
        bd_note(notes, "%s gives a net one name, so its other names are left out", format->title);
}

bool bd_circuit_write(const bd_netlist *netlist, bd_written_format format, bd_writer *out,
                      const bd_notes *notes, bd_error *err)
{
    if (!traits[format].write(netlist, out, notes, err) || !bd_writer_check(out, err))
        return false;
    note_losses(netlist, &traits[format], notes);
    return true;
}
