#include "eval/sweep/schedule.h"

#define KNOB(name, d) (getenv(name) ? (uint32_t)atoi(getenv(name)) : (d))

/* A value is then computed just before its first reader. */
static bool order_depth_first(const bd_graph *graph, const bd_cover_step *steps, uint32_t *order,
                              uint32_t *count, bd_error *err)
{
    uint32_t first_gate = bd_graph_first_gate(graph), *stack = NULL;
    uint8_t *operands_seen = NULL;
    if (!KNOB("DFS", 1)) {
        for (uint32_t n = first_gate; n < graph->node_count; n++)
            if (steps[n].used)
                order[(*count)++] = n;
        return true;
    }
    bool ok = BD_ALLOC(stack, graph->node_count, err) &&
              BD_ALLOC_ZEROED(operands_seen, graph->node_count, err);
    for (uint32_t o = 0; ok && o < graph->output_count; o++) {
        uint32_t root = bd_ref_node(graph->outputs[o]), depth = 0;
        if (root >= first_gate && !operands_seen[root])
            stack[depth++] = root;
        while (depth) {
            uint32_t n = stack[depth - 1];
            if (operands_seen[n] == 3) {
                order[(*count)++] = stack[--depth];
                continue;
            }
            uint32_t operand = bd_ref_node(steps[n].operands[operands_seen[n]++]);
            if (operand >= first_gate && !operands_seen[operand])
                stack[depth++] = operand;
        }
    }
    free(stack);
    free(operands_seen);
    return ok;
}

/* Each step joins the latest run of its operation if that run is near and not before an operand's.
 * Runs are numbered by where they open, from 1; returns their sizes in `sizes`. */
static void assign_runs(const bd_cover_step *steps, const uint32_t *order, uint32_t count,
                        uint32_t *runs, uint32_t *sizes)
{
    uint32_t latest[BD_STEP_GATE_KINDS] = {0}, REACH = KNOB("REACH", 64);
    for (uint32_t i = 0; i < count; i++) {
        const bd_cover_step *step = &steps[order[i]];
        uint32_t earliest = i < REACH ? 1 : i + 1 - REACH;
        for (unsigned k = 0; k < 3; k++)
            earliest = BD_MAX(earliest, runs[bd_ref_node(step->operands[k])]);
        if (latest[step->op] < earliest)
            latest[step->op] = i + 1;
        runs[order[i]] = latest[step->op];
        sizes[latest[step->op]]++;
    }
}

static uint32_t *group_by_operation(const bd_graph *graph, const bd_cover_step *steps,
                                    const uint32_t *order, uint32_t count, bd_error *err)
{
    uint32_t *runs = NULL, *places = NULL, *grouped = NULL;
    if (BD_ALLOC_ZEROED(runs, graph->node_count, err) &&
        BD_ALLOC_ZEROED(places, (size_t)count + 1, err) && BD_ALLOC(grouped, count, err)) {
        assign_runs(steps, order, count, runs, places);
        for (uint32_t run = 1; run <= count; run++)
            places[run] += places[run - 1];
        for (uint32_t i = 0; i < count; i++)
            grouped[places[runs[order[i]] - 1]++] = order[i];
    }
    free(runs);
    free(places);
    return grouped;
}

uint32_t *bd_schedule(const bd_graph *graph, const bd_cover_step *steps, uint32_t *count,
                      bd_error *err)
{
    uint32_t *order, *grouped = NULL;
    *count = 0;
    if (BD_ALLOC(order, bd_graph_gate_count(graph), err) &&
        order_depth_first(graph, steps, order, count, err))
        grouped = group_by_operation(graph, steps, order, *count, err);
    free(order);
    return grouped;
}
