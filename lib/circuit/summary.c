#include "circuit/summary.h"

#include "base/interner.h"

enum { TRIGGERS = BD_TRIGGER_ASYNCHRONOUS + 1 };

static bool measure_depth(uint32_t *depth, const bd_netlist *netlist, bd_error *err)
{
    const bd_graph *graph = &netlist->graph;
    /* 0 for a constant, and otherwise 1 more than the gates on the longest path from an input.
     * It starts as 1 for a node that ends a gate of the file. */
    uint32_t *level;
    if (!BD_ALLOC_ZEROED(level, graph->node_count, err))
        return false;
    for (uint32_t i = 0; i < netlist->net_count; i++)
        level[bd_ref_node(netlist->nets[i].ref)] = 1;
    for (uint32_t n = 0; n < bd_graph_first_gate(graph); n++)
        level[n] = n > 0;
    for (uint32_t n = bd_graph_first_gate(graph); n < graph->node_count; n++) {
        const bd_node *node = &graph->nodes[n];
        uint32_t below = BD_MAX(level[bd_ref_node(node->a)], level[bd_ref_node(node->b)]);
        level[n] = below ? below + level[n] : 0;
    }
    uint32_t deepest = 1;
    for (uint32_t i = 0; i < graph->output_count; i++)
        deepest = BD_MAX(deepest, level[bd_ref_node(graph->outputs[i])]);
    *depth = deepest - 1;
    free(level);
    return true;
}

/* `known` has, for each distinct clock and each trigger, 1 more than its domain's number. */
static bool add_to_domain(bd_summary *summary, const bd_netlist *netlist, uint32_t index,
                          bd_interner *clocks, uint32_t (*known)[TRIGGERS], bd_error *err)
{
    const bd_state *state = &netlist->states[index];
    const char *clock = NULL;
    uint32_t number = 0;
    if (state->trigger != BD_TRIGGER_IMPLICIT) {
        const bd_names *names = &netlist->inner_names;
        clock = bd_names_get(names, state->clock_name);
        if (!bd_interner_add(clocks, clock, bd_names_length(names, state->clock_name), &number,
                             err))
            return false;
    }
    uint32_t *entry = &known[number][state->trigger];
    if (!*entry) {
        summary->domains[summary->domain_count++] = (bd_clock_domain){clock, state->trigger, 0};
        *entry = summary->domain_count;
    }
    summary->domain_of[index] = *entry - 1;
    summary->domains[*entry - 1].size++;
    return true;
}

bool bd_summarise(bd_summary *summary, const bd_netlist *netlist, bd_error *err)
{
    *summary = (bd_summary){0};
    bd_interner clocks = {0};
    uint32_t(*known)[TRIGGERS] = NULL;
    bool ok = measure_depth(&summary->depth, netlist, err) &&
              BD_ALLOC(summary->domains, netlist->state_count, err) &&
              BD_ALLOC(summary->domain_of, netlist->state_count, err) &&
              BD_ALLOC_ZEROED(known, netlist->state_count, err);
    for (uint32_t i = 0; ok && i < netlist->state_count; i++)
        ok = add_to_domain(summary, netlist, i, &clocks, known, err);
    free(known);
    bd_interner_free(&clocks);
    return ok;
}

void bd_summary_free(bd_summary *summary)
{
    free(summary->domains);
    free(summary->domain_of);
    *summary = (bd_summary){0};
}
