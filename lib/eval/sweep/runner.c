#include "eval/sweep/runner.h"

#include <string.h>

#include "eval/costs.h"
#include "eval/sweep/events.h"

enum { LEAST_BLOCKS_TO_PLAN = 3, TRUSTED_CONES = 15, BASE_BATCH = 256 };

bool bd_runner_init(bd_runner *r, const bd_sweep_params *params, bd_error *err)
{
    *r = (bd_runner){.params = *params,
                     .kernels = &params->kernels->steps[params->width],
                     .words = (size_t)BD_CHUNK_WORDS << params->width};
    r->table = bd_alloc_aligned(params->plan->layout.count, r->words * sizeof *r->table, err);
    return r->table && BD_ALLOC(r->spare_light_gates, params->plan->cells->count, err) &&
           bd_walk_init(&r->walk, params->plan->cells, params->plan->layout, err);
}

static void load_inputs(bd_runner *r, const bd_vectors *block)
{
    const bd_plan *plan = r->params.plan;
    size_t given = bd_words_for(block->count);
    memset(bd_runner_row(r, 0), 0, r->words * sizeof *r->table);
    /* Only the block's own vectors are flipped, so every difference is zero past them. */
    for (size_t w = 0; w < r->words; w++)
        bd_runner_row(r, plan->layout.flip)[w] = bd_bits_below(block->count, w);
    for (uint32_t i = 0; i < r->params.problem->vector_input_count; i++) {
        if (!plan->cells->inputs[i])
            continue;
        uint64_t *row = bd_runner_row(r, plan->cells->inputs[i]);
        memcpy(row, bd_vectors_row(block, i), given * sizeof *row);
        memset(row + given, 0, (r->words - given) * sizeof *row);
    }
}

void bd_runner_load(bd_runner *r, const bd_vectors *block)
{
    const bd_cells *cells = r->params.plan->cells;
    load_inputs(r, block);
    for (uint32_t n = cells->first_gate; n < cells->first_injected;) {
        bd_step steps[BASE_BATCH];
        size_t count = 0;
        for (; count < BASE_BATCH && n < cells->first_injected; count++, n++) {
            const bd_cell *cell = &cells->cells[n];
            steps[count].result = bd_step_result(cell->op, n);
            for (unsigned k = 0; k < 3; k++)
                steps[count].operands[k] =
                    2 * bd_cells_base_row(cells, bd_ref_node(cell->operands[k])) +
                    (cell->operands[k] & 1);
        }
        r->kernels->run(r->table, steps, count, NULL);
    }
}

static bool run_steps(bd_runner *r, const bd_step *steps, size_t count, size_t emit_count,
                      bd_hit_list *hits, bd_error *err)
{
    if (!bd_hit_list_reserve(hits, emit_count, err))
        return false;
    r->kernels->run(r->table, steps, count, &hits->hits);
    r->params.stats->cone_runs++;
    r->params.stats->cone_steps += count;
    return true;
}

static void take_light_gates_from_walk(bd_runner *r)
{
    r->light_gates = r->walk.light_gates;
    r->light_count = r->walk.light_count;
}

static bool run_draft(bd_runner *r, bd_hit_list *hits, bd_error *err)
{
    take_light_gates_from_walk(r);
    return run_steps(r, r->draft.steps, r->draft.count, r->draft.emit_count, hits, err);
}

/* Sets `work` to the steps that it took. */
static bool run_events(bd_runner *r, bd_direction direction, bd_hit_list *hits, uint64_t *work,
                       bd_error *err)
{
    if (direction.stop)
        memset(bd_runner_row(r, r->walk.layout.stem), 0, r->words * sizeof *r->table);
    bd_event_count count;
    if (!bd_events_run(&r->walk, r->kernels, r->table, direction, hits, &count, err))
        return false;
    take_light_gates_from_walk(r);
    r->params.stats->event_runs++;
    r->params.stats->events += count.gates;
    r->params.stats->dead_events += count.unchanged;
    *work = direction.seed_count + count.gates + hits->hits.count;
    return true;
}

static size_t program_room(const bd_runner *r)
{
    return r->params.blocks > 1 ? bd_plan_room(r->params.plan, r->params.program_memory) : 0;
}

/* Drafts a program of at most `most_steps`, and keeps it if there is room. */
static bool plan_cone(bd_runner *r, size_t slot, bd_direction direction, size_t most_steps,
                      bd_error *err)
{
    if (!bd_cones_plan(&r->walk, direction, most_steps, &r->draft, err))
        return false;
    r->params.stats->planned_steps += r->draft.count;
    return !r->draft.count || r->draft.count > program_room(r) ||
           bd_plan_keep_program(r->params.plan, slot, &r->draft, &r->walk, err);
}

static double event_cost(const bd_runner *r)
{
    return BD_COST_EVENT + 2 * bd_cost_of_data(r->params.kernels, r->words);
}

/* Its planning included, which the blocks share. */
static double step_cost(const bd_runner *r)
{
    return BD_COST_STEP + bd_cost_of_data(r->params.kernels, r->words) +
           BD_COST_PLAN / (double)r->params.blocks;
}

/* A run by events shows how much of a cone changes. The cone gets a program if that is cheaper. */
static bool run_undecided(bd_runner *r, size_t slot, bd_direction direction, bd_hit_list *hits,
                          bd_error *err)
{
    if (r->trusted_cones) {
        if (!plan_cone(r, slot, direction, BD_MIN(r->trusted_steps, program_room(r)), err))
            return false;
        r->trusted_cones = r->draft.count ? r->trusted_cones - 1 : 0;
        if (r->draft.count)
            return run_draft(r, hits, err);
    }
    uint64_t work;
    if (!run_events(r, direction, hits, &work, err))
        return false;
    /* Planning overwrites the walk's list of light gates, which the caller still needs. */
    r->walk.light_gates = r->spare_light_gates;
    r->spare_light_gates = (uint32_t *)r->light_gates;
    size_t worthwhile = (size_t)((double)work * event_cost(r) / step_cost(r));
    if (!plan_cone(r, slot, direction, BD_MIN(worthwhile, program_room(r)), err))
        return false;
    if (!r->draft.count) {
        bd_plan_keep_events(r->params.plan, slot);
    } else if (3 * work > 2 * r->draft.count) {
        r->trusted_cones = TRUSTED_CONES;
        r->trusted_steps = worthwhile;
    }
    return true;
}

bool bd_runner_run(bd_runner *r, uint32_t member, bool whole, bd_hit_list *hits, bd_error *err)
{
    const bd_sweep_params *params = &r->params;
    bd_direction direction = bd_stems_direction(params->plan->stems, member, whole);
    size_t slot = bd_plan_slot(member, whole);
    hits->hits.count = r->light_count = 0;
    if (!direction.seed_count)
        return true;
    const bd_verdict *verdict = bd_plan_verdict(params->plan, slot);
    if (verdict && verdict->step_count) {
        r->light_gates = verdict->light_gates;
        r->light_count = verdict->light_count;
        return run_steps(r, verdict->steps, verdict->step_count, verdict->emit_count, hits, err);
    }
    if (params->engine == BD_ENGINE_CONES)
        return plan_cone(r, slot, direction, SIZE_MAX, err) && run_draft(r, hits, err);
    if (!verdict && params->engine == BD_ENGINE_AUTO && params->blocks >= LEAST_BLOCKS_TO_PLAN)
        return run_undecided(r, slot, direction, hits, err);
    uint64_t work;
    return run_events(r, direction, hits, &work, err);
}

bool bd_runner_estimate(bd_runner *r, uint32_t lane, bd_hit_list *hits, double *cost, bd_error *err)
{
    const bd_stems *stems = r->params.plan->stems;
    uint64_t work;
    hits->hits.count = 0;
    if (!run_events(r, bd_stems_direction(stems, lane, true), hits, &work, err))
        return false;
    bool planned =
        r->params.blocks >= LEAST_BLOCKS_TO_PLAN && work * stems->lane_count <= program_room(r);
    *cost = (double)work * (planned ? step_cost(r) : event_cost(r));
    return true;
}

void bd_runner_free(bd_runner *r)
{
    free(r->table);
    free(r->spare_light_gates);
    bd_walk_free(&r->walk);
    free(r->draft.steps);
}
