#include "eval/sweep/plan.h"

#include <string.h>

static const bd_verdict by_events;

static bool lay_out_rows(bd_plan *plan, bd_error *err)
{
    uint32_t base_rows = plan->cells->first_injected;
    uint64_t scratch = (uint64_t)plan->cells->most_live + plan->stems->most_seeds + 2;
    if (!bd_check_size(base_rows + 2 + scratch, "values at once for this engine", err))
        return bd_hint(err, "--engine lanes needs fewer");
    plan->layout =
        (bd_row_layout){base_rows, base_rows + 1, base_rows + 2, base_rows + 2 + (uint32_t)scratch};
    return true;
}

bd_plan *bd_plan_new(const bd_problem *problem, bd_error *err)
{
    bd_plan *plan;
    if (!BD_ALLOC_ZEROED(plan, 1, err))
        return NULL;
    if ((plan->cells = bd_cells_new(problem, err)) &&
        (plan->stems = bd_stems_new(problem, plan->cells, err)) && lay_out_rows(plan, err) &&
        BD_ALLOC_ZEROED(plan->verdicts, bd_plan_slot(plan->stems->member_count, false), err))
        return plan;
    bd_plan_free(plan);
    return NULL;
}

size_t bd_plan_room(const bd_plan *plan, size_t budget)
{
    size_t used = atomic_load_explicit(&plan->verdict_bytes, memory_order_relaxed);
    return used < budget ? (budget - used) / (sizeof(bd_step) + sizeof(uint32_t)) : 0;
}

static bool decide(bd_plan *plan, size_t slot, const bd_verdict *verdict)
{
    const bd_verdict *undecided = NULL;
    return atomic_compare_exchange_strong(&plan->verdicts[slot], &undecided, verdict);
}

bool bd_plan_keep_program(bd_plan *plan, size_t slot, const bd_program *program,
                          const bd_walk *walk, bd_error *err)
{
    size_t step_bytes = program->count * sizeof *program->steps;
    size_t light_bytes = walk->light_count * sizeof *walk->light_gates;
    size_t bytes = sizeof(bd_verdict) + step_bytes + light_bytes;
    bd_verdict *verdict = bd_alloc(1, bytes, err);
    if (!verdict)
        return false;
    *verdict = (bd_verdict){program->count, program->emit_count, walk->light_count, NULL};
    memcpy(verdict->steps, program->steps, step_bytes);
    verdict->light_gates = memcpy(verdict->steps + program->count, walk->light_gates, light_bytes);
    if (decide(plan, slot, verdict))
        atomic_fetch_add_explicit(&plan->verdict_bytes, bytes, memory_order_relaxed);
    else
        free(verdict);
    return true;
}

void bd_plan_keep_events(bd_plan *plan, size_t slot)
{
    decide(plan, slot, &by_events);
}

void bd_plan_free(bd_plan *plan)
{
    if (!plan)
        return;
    for (size_t s = 0; plan->verdicts && s < bd_plan_slot(plan->stems->member_count, false); s++)
        if (bd_plan_verdict(plan, s) != &by_events)
            free((void *)bd_plan_verdict(plan, s));
    free(plan->verdicts);
    bd_stems_free(plan->stems);
    bd_cells_free(plan->cells);
    free(plan);
}
