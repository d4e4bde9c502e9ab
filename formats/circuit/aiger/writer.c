/* writer.c: AIGER 1.9, in text or binary. Both forms number the variables alike.
 * Each AND stays as it is, a buffer vanishes, and any other XOR becomes three ANDs. */
#include "circuit/format_writers.h"

#include <string.h>

#include "base/quote.h"
#include "circuit/renamer.h"

typedef struct aiger {
    const bd_netlist *netlist;
    bd_writer *out;
    bool binary;
    bd_ref *literals; /* by node */
    uint32_t last_variable;
    bd_renamer renamer;
} aiger;

/* A symbol is the rest of its line, of which readers drop the final blanks. */
static bool allows(unsigned char byte, bool is_last)
{
    return byte != '\n' && byte != '\r' && !(is_last && byte <= ' ');
}

static bd_ref literal_of(const aiger *file, bd_ref ref)
{
    return bd_ref_through(file->literals, ref);
}

static bool is_buffer(bd_node node)
{
    return node.op == BD_OP_XOR && (bd_ref_node(node.a) == 0 || bd_ref_node(node.b) == 0);
}

static bool number_variables(aiger *file, bd_error *err)
{
    const bd_graph *graph = &file->netlist->graph;
    if (!BD_ALLOC(file->literals, graph->node_count, err))
        return false;
    file->literals[0] = BD_FALSE;
    for (uint32_t n = 1; n < graph->node_count; n++) {
        bd_node node = graph->nodes[n];
        if (is_buffer(node)) {
            file->literals[n] = literal_of(file, node.a) ^ literal_of(file, node.b);
        } else {
            file->last_variable += node.op == BD_OP_XOR ? 3 : 1;
            file->literals[n] = bd_ref_to(file->last_variable);
        }
    }
    return bd_check_size(file->last_variable, "AIGER variables", err);
}

static void write_line(bd_writer *out, const uint32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bd_write_number(out, numbers[i]);
        bd_write_char(out, i + 1 < count ? ' ' : '\n');
    }
}

static uint32_t plain_output_count(const bd_netlist *netlist)
{
    return netlist->primary_output_count - netlist->bad_count - netlist->constraint_count;
}

static void write_header(const aiger *file)
{
    const bd_netlist *netlist = file->netlist;
    uint32_t counts[] = {file->last_variable,
                         netlist->primary_input_count,
                         netlist->state_count,
                         plain_output_count(netlist),
                         file->last_variable - netlist->graph.input_count,
                         netlist->bad_count,
                         netlist->constraint_count};
    bd_write(file->out, file->binary ? "aig " : "aag ");
    write_line(file->out, counts, netlist->constraint_count ? 7 : netlist->bad_count ? 6 : 5);
}

static void write_latch(const aiger *file, uint32_t s)
{
    const bd_state *state = &file->netlist->states[s];
    bd_ref self = bd_ref_to(bd_netlist_state_node(file->netlist, s));
    bd_ref reset = self;
    if (bd_init_is_known(state->init))
        reset = state->init == BD_INIT_ONE ? BD_TRUE : BD_FALSE;
    else if (state->init == BD_INIT_FUNCTION)
        reset = literal_of(file, state->reset);
    uint32_t fields[] = {self, literal_of(file, bd_netlist_next_state(file->netlist, s)), reset};
    size_t first = file->binary ? 1 : 0, end = reset == BD_FALSE ? 2 : 3;
    write_line(file->out, fields + first, end - first);
}

static void write_ports(const aiger *file)
{
    const bd_netlist *netlist = file->netlist;
    for (uint32_t i = 0; !file->binary && i < netlist->primary_input_count; i++)
        write_line(file->out, &(uint32_t){bd_graph_input(i)}, 1);
    for (uint32_t s = 0; s < netlist->state_count; s++)
        write_latch(file, s);
    for (uint32_t o = 0; o < netlist->primary_output_count; o++)
        write_line(file->out, &(uint32_t){literal_of(file, netlist->graph.outputs[o])}, 1);
}

static void write_delta(bd_writer *out, uint32_t delta)
{
    for (; delta >= 0x80; delta >>= 7)
        bd_write_char(out, (char)(delta | 0x80));
    bd_write_char(out, (char)delta);
}

static void write_and(const aiger *file, bd_ref defined, bd_ref a, bd_ref b)
{
    bd_ref high = BD_MAX(a, b), low = BD_MIN(a, b);
    if (file->binary) {
        write_delta(file->out, defined - high);
        write_delta(file->out, high - low);
    } else {
        write_line(file->out, (uint32_t[]){defined, high, low}, 3);
    }
}

static void write_gates(const aiger *file)
{
    const bd_graph *graph = &file->netlist->graph;
    for (uint32_t n = bd_graph_first_gate(graph); n < graph->node_count; n++) {
        bd_node node = graph->nodes[n];
        bd_ref a = literal_of(file, node.a), b = literal_of(file, node.b), self = file->literals[n];
        if (node.op == BD_OP_AND) {
            write_and(file, self, a, b);
        } else if (!is_buffer(node)) {
            bd_ref both = self - 4, neither = self - 2;
            write_and(file, both, a, b);
            write_and(file, neither, bd_not(a), bd_not(b));
            write_and(file, self, bd_not(both), bd_not(neither));
        }
    }
}

static bool reserve_all(bd_renamer *renamer, const bd_names *names, bd_error *err)
{
    uint32_t number;
    for (uint32_t i = 0; i < names->count; i++)
        if (!bd_renamer_reserve(renamer, bd_names_get(names, i), &number, err))
            return false;
    return true;
}

/* Symbols may repeat, so the table of names is needed only once one has to be replaced. */
static bool make_spellable(aiger *file, const char *kind, uint32_t position, const char **name,
                           bd_error *err)
{
    bd_renamer *renamer = &file->renamer;
    uint32_t number;
    if (bd_can_spell(&renamer->spelling, *name))
        return true;
    if (!renamer->replaced && !(reserve_all(renamer, &file->netlist->input_names, err) &&
                                reserve_all(renamer, &file->netlist->output_names, err)))
        return false;
    if (!bd_renamer_replace(renamer, kind, *name, position, &number, err))
        return false;
    *name = bd_renamer_name(renamer, number);
    return true;
}

static bool write_symbols(aiger *file, bd_error *err)
{
    const bd_netlist *netlist = file->netlist;
    const bd_names *inputs = &netlist->input_names, *outputs = &netlist->output_names;
    uint32_t first_bad = plain_output_count(netlist);
    const struct {
        char letter;
        const char *kind;
        const bd_names *names;
        uint32_t first, count;
    } tables[] = {
        {'i', "input", inputs, 0, netlist->primary_input_count},
        {'l', "state bit", inputs, netlist->primary_input_count, netlist->state_count},
        {'o', "output", outputs, 0, first_bad},
        {'b', "output", outputs, first_bad, netlist->bad_count},
        {'c', "output", outputs, first_bad + netlist->bad_count, netlist->constraint_count},
    };
    for (size_t t = 0; t < BD_COUNT_OF(tables); t++)
        for (uint32_t i = 0; i < tables[t].count; i++) {
            const char *name = bd_names_get(tables[t].names, tables[t].first + i);
            if (!make_spellable(file, tables[t].kind, tables[t].first + i, &name, err))
                return false;
            bd_write_char(file->out, tables[t].letter);
            bd_write_number(file->out, i);
            bd_write_char(file->out, ' ');
            bd_write(file->out, name);
            bd_write_char(file->out, '\n');
        }
    bd_renamer_sum_up(&file->renamer);
    return true;
}

/* A gate is known by its variable, so only a net that is already called that keeps its name. */
static bool keeps_net_names(const aiger *file)
{
    const bd_netlist *netlist = file->netlist;
    for (uint32_t n = 0; n < netlist->net_count; n++)
        if (!netlist->nets_are_numbered ||
            literal_of(file, netlist->nets[n].ref) != bd_ref_to(netlist->nets[n].name))
            return false;
    return true;
}

/* Sets `name` to the first that two signals share, if any. An output may share one with the input
 * or state bit that it is. */
static bool find_shared_name(const aiger *file, bd_interner *inputs, bd_interner *outputs,
                             const char **name, bd_error *err)
{
    const bd_netlist *netlist = file->netlist;
    uint32_t first;
    for (uint32_t i = 0; i < netlist->input_names.count; i++) {
        *name = bd_names_get(&netlist->input_names, i);
        if (!bd_interner_add(inputs, *name, strlen(*name), &first, err))
            return false;
        if (first != i)
            return true;
    }
    for (uint32_t o = 0; o < netlist->primary_output_count; o++) {
        *name = bd_names_get(&netlist->output_names, o);
        if (!bd_interner_add(outputs, *name, strlen(*name), &first, err))
            return false;
        uint32_t input = bd_interner_find(inputs, *name, strlen(*name));
        if (first != o || (input != BD_NOT_FOUND &&
                           literal_of(file, netlist->graph.outputs[o]) != bd_graph_input(input)))
            return true;
    }
    *name = NULL;
    return true;
}

/* Any output port that has an asynchronous reset shares its name with the bit that it stores. */
static bool note_shared_name(const aiger *file, const bd_notes *notes, bd_error *err)
{
    bd_interner inputs = {0}, outputs = {0};
    const char *name;
    bool ok = find_shared_name(file, &inputs, &outputs, &name, err);
    if (ok && name)
        bd_note(notes,
                "two signals are named %s, which AIGER allows but ABC's read and Yosys's "
                "read_aiger do not; in BLIF each would get a name of its own",
                bd_show(name).text);
    bd_interner_free(&inputs);
    bd_interner_free(&outputs);
    return ok;
}

static bool write_aiger(const bd_netlist *netlist, bool binary, bd_writer *out,
                        const bd_notes *notes, bd_error *err)
{
    aiger file = {.netlist = netlist,
                  .out = out,
                  .binary = binary,
                  .renamer = {.spelling = {"AIGER", allows}, .notes = notes}};
    bool ok = number_variables(&file, err);
    if (ok) {
        write_header(&file);
        write_ports(&file);
        write_gates(&file);
        ok = write_symbols(&file, err) && note_shared_name(&file, notes, err);
    }
    if (ok && !keeps_net_names(&file))
        bd_note(notes, "AIGER cannot name inner nets, so they are numbered afresh");
    free(file.literals);
    bd_renamer_free(&file.renamer);
    return ok;
}

bool bd_write_binary_aiger(const bd_netlist *netlist, bd_writer *out, const bd_notes *notes,
                           bd_error *err)
{
    return write_aiger(netlist, true, out, notes, err);
}

bool bd_write_text_aiger(const bd_netlist *netlist, bd_writer *out, const bd_notes *notes,
                         bd_error *err)
{
    return write_aiger(netlist, false, out, notes, err);
}
