/* Random circuits with awkward names are written in every format and read back. */
#include <string.h>

#include "base/tests/check.h"
#include "circuit/reader.h"
#include "circuit/tests/random_netlist.h"
#include "circuit/writer.h"

enum { ROUNDS = 600, MOST_NODES = 1024 };

/* Among them are names that the writers make up themselves. */
static const char *const awkward[] = {
    "",       " ",      "a",       "a",      "a_",       "a_1",    "a b",  "a_b", "a\tb",
    " a",     "a ",     "a\n",     "a\rb",   "#",        "a#b",    "a\\",  "\\a", "\\",
    "\"",     "a,b",    "a=b",     ".names", ".end",     "-",      "0",    "1",   "NIL",
    "$true",  "$undef", "x[0]",    "q[0]",   "y[0]",     "q.next", "n5",   "n6",  "not_n1",
    "const0", "const1", "\x01",    "\x7f",   "\xc3\xa9", "\xff",   "\x1a", "c",   "c0 x",
    "i0",     "_",      "\\u0000", "/*",     "<html>",   "module", "\v",   "a\f", "\xef\xbb\xbf",
};

static const char *some_name(bd_random *random, const char *plain)
{
    return bd_random_below(random, 3) ? plain
                                      : awkward[bd_random_below(random, BD_COUNT_OF(awkward))];
}

static void spoil_names(bd_random *random, bd_names *names, uint32_t count)
{
    bd_error err;
    bd_names spoilt = {0};
    for (uint32_t i = 0; i < count; i++)
        BD_CHECK_OK(bd_names_add_string(&spoilt, some_name(random, bd_names_get(names, i)), &err),
                    err);
    bd_names_free(names);
    *names = spoilt;
}

static uint32_t add_inner_name(bd_netlist *netlist, const char *name)
{
    bd_error err;
    BD_CHECK_OK(bd_names_add_string(&netlist->inner_names, name, &err), err);
    return netlist->inner_names.count - 1;
}

/* Leaves some gates without a net, and gives others the complement of their node. */
static void name_nets(bd_random *random, bd_netlist *netlist, bool awkwardly)
{
    uint32_t kept = 0;
    for (uint32_t n = 0; n < netlist->net_count; n++) {
        char plain[32];
        (void)snprintf(plain, sizeof plain, "w%u", n);
        bd_net net = {netlist->nets[n].ref ^ bd_random_below(random, 2),
                      add_inner_name(netlist, awkwardly ? some_name(random, plain) : plain)};
        if (bd_random_below(random, 4))
            netlist->nets[kept++] = net;
    }
    netlist->net_count = kept;
    netlist->nets_are_numbered = false;
}

static void add_clocks(bd_random *random, bd_netlist *netlist, bool awkwardly)
{
    for (uint32_t s = 0; s < netlist->state_count; s++) {
        bd_state *state = &netlist->states[s];
        state->trigger = (bd_trigger)bd_random_below(random, BD_TRIGGER_ASYNCHRONOUS + 1);
        state->clock = bd_random_below(random, 3)
                           ? bd_random_below(random, 2 * netlist->graph.node_count)
                           : BD_NO_REF;
        state->clock_name = add_inner_name(netlist, awkwardly ? some_name(random, "clk") : "clk");
    }
}

static bd_netlist *random_circuit(bd_random *random, bool awkwardly)
{
    bd_netlist_shape shape = {bd_random_below(random, 4), bd_random_below(random, 4),
                              bd_random_below(random, 3) * 40, 1 + bd_random_below(random, 5)};
    bd_netlist *netlist = bd_random_netlist(random, shape);
    bd_error err;
    if (awkwardly) {
        spoil_names(random, &netlist->input_names, netlist->input_names.count);
        spoil_names(random, &netlist->output_names, shape.outputs);
        BD_CHECK_OK(bd_netlist_name_next_states(netlist, &err), err);
    }
    if (bd_random_below(random, 4))
        name_nets(random, netlist, awkwardly);
    add_clocks(random, netlist, awkwardly);
    BD_CHECK_OK(bd_netlist_check(netlist, &err), err);
    return netlist;
}

static uint64_t table_of(const uint64_t *tables, bd_ref ref)
{
    return bd_ref_negated(ref) ? ~tables[bd_ref_node(ref)] : tables[bd_ref_node(ref)];
}

/* The truth table of each node over at most six inputs, with node `flipped` inverted unless 0. */
static void tabulate(const bd_graph *graph, uint32_t flipped, uint64_t *tables)
{
    BD_CHECK(graph->input_count <= 6 && graph->node_count <= MOST_NODES);
    tables[0] = 0;
    for (uint32_t n = 1; n < graph->node_count; n++) {
        bd_node node = graph->nodes[n];
        uint64_t a = table_of(tables, node.a), b = table_of(tables, node.b);
        tables[n] = node.op == BD_OP_AND ? a & b : a ^ b;
        for (unsigned v = 0; node.op == BD_OP_LEAF && v < 64; v++)
            tables[n] |= (uint64_t)(v >> (n - 1) & 1) << v;
        tables[n] = n == flipped ? ~tables[n] : tables[n];
    }
}

typedef struct trip {
    const bd_netlist *before;
    bd_netlist *after;
    bd_written_format format;
    unsigned renamings_noted;
    uint64_t seed;
} trip;

#define CHECK_TRIP(t, condition)                                                                   \
    BD_CHECK_THAT(condition, "seed %u, %s", (unsigned)(t)->seed,                                   \
                  bd_written_format_names[(t)->format])

static void count_renamings(void *count, const char *note)
{
    *(unsigned *)count += strstr(note, " is written as ") != NULL;
}

static void travel(trip *t)
{
    bd_error err;
    bd_writer file = bd_writer_to_memory();
    bd_notes notes = {count_renamings, &t->renamings_noted};
    BD_CHECK_OK(bd_circuit_write(t->before, t->format, &file, &notes, &err), err);
    bd_input *input = bd_input_from_memory(file.bytes, file.length, "written", &err);
    BD_CHECK_OK(input, err);
    t->after = bd_circuit_read_from(input, &(bd_read_options){0}, &err);
    BD_CHECK_THAT(t->after, "seed %u: %s\n%.*s", (unsigned)t->seed, err.message, (int)file.length,
                  file.bytes);
    bd_input_close(input);
    bd_writer_free(&file);
}

static void check_outputs(const trip *t, uint32_t flipped_before, uint32_t flipped_after)
{
    uint64_t before[MOST_NODES], after[MOST_NODES];
    tabulate(&t->before->graph, flipped_before, before);
    tabulate(&t->after->graph, flipped_after, after);
    for (uint32_t o = 0; o < t->before->graph.output_count; o++)
        CHECK_TRIP(t, table_of(before, t->before->graph.outputs[o]) ==
                          table_of(after, t->after->graph.outputs[o]));
}

static void check_state(const trip *t)
{
    uint64_t before[MOST_NODES], after[MOST_NODES];
    tabulate(&t->before->graph, 0, before);
    tabulate(&t->after->graph, 0, after);
    for (uint32_t s = 0; s < t->before->state_count; s++) {
        bd_state old = t->before->states[s], new = t->after->states[s];
        CHECK_TRIP(t, old.init == new.init);
        CHECK_TRIP(t, new.trigger ==
                          (t->format == BD_WRITTEN_BLIF ? old.trigger : BD_TRIGGER_IMPLICIT));
        if (new.trigger == BD_TRIGGER_IMPLICIT)
            continue;
        CHECK_TRIP(t, (old.clock == BD_NO_REF) == (new.clock == BD_NO_REF));
        CHECK_TRIP(t, old.clock == BD_NO_REF ||
                          table_of(before, old.clock) == table_of(after, new.clock));
    }
}

static unsigned count_changed(const bd_names *before, const bd_names *after, uint32_t count)
{
    unsigned changed = 0;
    for (uint32_t i = 0; i < count; i++)
        changed += strcmp(bd_names_get(before, i), bd_names_get(after, i)) != 0;
    return changed;
}

/* The first five renamings have a note each. */
static void check_renamings_are_noted(const trip *t)
{
    const bd_netlist *old = t->before, *new = t->after;
    unsigned changed =
        count_changed(&old->input_names, &new->input_names, old->graph.input_count) +
        count_changed(&old->output_names, &new->output_names, old->primary_output_count);
    CHECK_TRIP(t, t->renamings_noted >= BD_MIN(changed, 5));
}

/* A net keeps its name, and inverting it does to the outputs what it did before. */
static void check_nets(const trip *t)
{
    bd_net_name_space old, new;
    CHECK_TRIP(t, t->after->net_count >= t->before->net_count);
    for (uint32_t n = 0; n < t->before->net_count; n++) {
        CHECK_TRIP(t, !strcmp(bd_netlist_net_name(t->before, n, &old),
                              bd_netlist_net_name(t->after, n, &new)));
        check_outputs(t, bd_ref_node(t->before->nets[n].ref), bd_ref_node(t->after->nets[n].ref));
    }
}

static void check_trip(trip *t, bool awkwardly)
{
    travel(t);
    CHECK_TRIP(t, t->after->primary_input_count == t->before->primary_input_count &&
                      t->after->primary_output_count == t->before->primary_output_count &&
                      t->after->state_count == t->before->state_count);
    check_outputs(t, 0, 0);
    check_state(t);
    check_renamings_are_noted(t);
    CHECK_TRIP(t, awkwardly || !t->renamings_noted);
    if (!awkwardly && (t->format == BD_WRITTEN_BLIF || t->format == BD_WRITTEN_JSON))
        check_nets(t);
    bd_netlist_free(t->after);
}

int main(void)
{
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        bool awkwardly = seed % 6 != 0;
        bd_netlist *netlist = random_circuit(&(bd_random){seed}, awkwardly);
        for (bd_written_format format = 0; format < BD_WRITTEN_FORMATS; format++)
            check_trip(&(trip){.before = netlist, .format = format, .seed = seed}, awkwardly);
        bd_netlist_free(netlist);
    }
    return 0;
}
