/* evaluator.c: gives each block to an engine, and its results to the caller in the view asked for.
 */
#include <float.h>

#include "eval/column_table.h"
#include "eval/costs.h"
#include "eval/lanes.h"
#include "eval/reference.h"
#include "eval/row_table.h"
#include "eval/shared.h"

enum {
    TOO_FEW_TO_SWEEP = 8,
    STEPS_BETWEEN_REPORTS = 1 << 20,
    BLOCKS_IF_UNKNOWN = 16 /* after a stream's long or second block, more are likely */
};

/* The parts are made when they are first needed. */
struct bd_evaluator {
    bd_engine *engine;
    bd_eval_stats stats;
    const bd_vectors *block;
    bool sweeping;     /* on this block */
    bool sweep_loaded; /* likewise */
    bd_reference *reference;
    bd_lanes *lanes;
    bd_sweep *sweep;
    bd_column_table *column_table;
    bd_row_table *row_table;
    bd_progress progress;
    uint64_t reported_steps;
    uint32_t columns_given;
};

bd_evaluator *bd_evaluator_new(bd_engine *engine, bd_error *err)
{
    bd_evaluator *e;
    if (BD_ALLOC_ZEROED(e, 1, err))
        e->engine = engine;
    return e;
}

void bd_evaluator_watch(bd_evaluator *e, bd_progress progress)
{
    e->progress = progress;
}

static void report_progress(bd_evaluator *e, uint64_t done, uint64_t total)
{
    const bd_eval_stats *s = &e->stats;
    uint64_t steps = s->events + s->cone_steps + s->elided_gates + s->computed_gates +
                     s->plain_evaluations * e->engine->question->netlist->graph.node_count;
    if (steps - e->reported_steps < STEPS_BETWEEN_REPORTS || done >= total)
        return;
    e->reported_steps = steps;
    bd_progress_update(&e->progress, e->block->count * done / total, e->block->count);
}

static bool load_lanes(bd_evaluator *e, bd_error *err)
{
    const bd_engine *engine = e->engine;
    /* The store's arrays double, so for a moment it needs more than it holds. */
    bd_lanes_params params = {engine->problem, engine->kernels,
                              bd_engine_memory_share(engine, BD_MEMORY_PARTS / 2),
                              engine->tuning.intern, &e->stats};
    if (!e->lanes && !(e->lanes = bd_lanes_new(&params, err)))
        return false;
    bd_lanes_load(e->lanes, e->block);
    return true;
}

static uint64_t expected_blocks(const bd_evaluator *e)
{
    const bd_engine *engine = e->engine;
    if (engine->expected_vectors)
        return (engine->expected_vectors - 1) / engine->block_size + 1;
    return e->stats.blocks == 1 && e->block->count < BD_CHUNK_BITS ? 1 : BLOCKS_IF_UNKNOWN;
}

static bool load_sweep(bd_evaluator *e, bd_error *err)
{
    const bd_engine *engine = e->engine;
    bd_sweep_params params = {.plan = engine->plan,
                              .problem = engine->problem,
                              .kernels = engine->kernels,
                              .engine = engine->tuning.engine,
                              .width = engine->width,
                              .blocks = expected_blocks(e),
                              .program_memory = engine->program_memory,
                              .stem_memory = bd_engine_memory_share(engine, BD_HIT_PARTS),
                              .stats = &e->stats};
    if (!e->sweep && !(e->sweep = bd_sweep_new(&params, err)))
        return false;
    if (!e->sweep_loaded)
        bd_sweep_load(e->sweep, e->block, params.blocks);
    e->sweep_loaded = true;
    return true;
}

static bool measure_lanes(bd_evaluator *e, bd_error *err)
{
    bd_engine *engine = e->engine;
    double cost;
    if (engine->vector_cost > 0)
        return true;
    if (!load_lanes(e, err) || !bd_lanes_estimate(e->lanes, &cost, &engine->set_bits, err))
        return false;
    engine->vector_cost = 1 + cost;
    return true;
}

static bool measure_sweep(bd_evaluator *e, bd_error *err)
{
    bd_engine *engine = e->engine;
    bd_sweep_forecast forecast;
    if (engine->sweep.cost > 0)
        return true;
    if ((!engine->plan && !(engine->plan = bd_plan_new(engine->problem, err))) ||
        !load_sweep(e, err) || !bd_sweep_estimate(e->sweep, &forecast, err))
        return false;
    engine->sweep = (bd_sweep_forecast){1 + forecast.cost, forecast.hits};
    return true;
}

/* For columns it needs a table, which rules it out if that outgrows the memory and a sweep's. */
static double cost_on_lanes(const bd_evaluator *e)
{
    const bd_engine *engine = e->engine;
    double vectors = e->block->count, cost = vectors * engine->vector_cost;
    if (engine->view == BD_VIEW_ROWS)
        return cost;
    uint64_t room = BD_MAX(bd_engine_memory_share(engine, BD_MEMORY_PARTS / 2),
                           (uint64_t)engine->problem->graph.node_count * (BD_CHUNK_BITS / 8));
    if (bd_column_table_bytes(engine->set_bits, e->block->count) > room)
        return DBL_MAX;
    return cost +
           (double)engine->set_bits * (BD_COST_TABLED_PAIR + vectors * BD_COST_TRANSPOSED_BIT);
}

/* For rows it runs once for each window of the block. */
static double cost_on_sweep(const bd_evaluator *e)
{
    const bd_engine *engine = e->engine;
    if (engine->view == BD_VIEW_COLUMNS)
        return engine->sweep.cost;
    double words = (double)bd_words_for(e->block->count);
    double windows = 1 + engine->sweep.hits * words * sizeof(uint64_t) /
                             (1 + (double)bd_engine_memory_share(engine, BD_HIT_PARTS));
    return BD_MIN(windows, words) *
           (engine->sweep.cost + engine->sweep.hits * BD_COST_WINDOWED_HIT);
}

/* Each engine is tried only if the other is not already cheaper than it could be. */
static bool compare_engines(bd_evaluator *e, bd_error *err)
{
    const bd_engine *engine = e->engine;
    double gates = bd_graph_gate_count(&engine->problem->graph), vectors = e->block->count;
    if (!engine->plan && e->block->count < BD_FEW_VECTORS) {
        if (!measure_lanes(e, err))
            return false;
        if (cost_on_lanes(e) <= 2 * gates * BD_COST_COMPILE)
            return true;
    }
    if (!measure_sweep(e, err))
        return false;
    e->sweeping = cost_on_sweep(e) <= vectors * gates * BD_COST_ELIDED_GATE;
    if (e->sweeping)
        return true;
    if (!measure_lanes(e, err))
        return false;
    e->sweeping = cost_on_sweep(e) <= cost_on_lanes(e);
    return true;
}

/* The first thread to need a cost measures it while the others wait. So that they do not also wait
 * for its base rows, they compute their own beforehand. */
static bool choose_engine(bd_evaluator *e, bd_error *err)
{
    bd_engine *engine = e->engine;
    bd_engine_kind kind = engine->tuning.engine;
    e->sweeping = kind == BD_ENGINE_CONES || kind == BD_ENGINE_EVENTS;
    bool few_rows = engine->view == BD_VIEW_ROWS && e->block->count <= TOO_FEW_TO_SWEEP;
    if (kind != BD_ENGINE_AUTO || few_rows)
        return true;
    bool first_block = !e->sweep && !e->lanes;
    if (first_block && engine->expected_vectors >= BD_FEW_VECTORS && !load_sweep(e, err))
        return false;
    pthread_mutex_lock(&engine->lock);
    bool ok = compare_engines(e, err);
    pthread_mutex_unlock(&engine->lock);
    return ok;
}

static bool load_row_engine(bd_evaluator *e, bd_error *err)
{
    if (e->engine->problem)
        return load_lanes(e, err);
    return e->reference || (e->reference = bd_reference_new(e->engine->question, &e->stats, err));
}

static bool tabulate_columns(bd_evaluator *e, bd_error *err)
{
    const bd_question *question = e->engine->question;
    if (!e->column_table)
        e->column_table = bd_column_table_new(question->output_count, question->lane_count,
                                              bd_engine_words(e->engine), err);
    if (!e->column_table || !bd_column_table_reset(e->column_table, e->block->count, err))
        return false;
    for (uint32_t v = 0; v < e->block->count; v++) {
        const bd_row *rows = bd_evaluator_rows(e, v, err);
        if (!rows || !bd_column_table_add(e->column_table, v, rows, err))
            return false;
    }
    return true;
}

static bool prepare_rows(bd_evaluator *e, bd_error *err)
{
    const bd_question *question = e->engine->question;
    if (!e->row_table)
        e->row_table = bd_row_table_new(e->sweep, question->output_count, question->lane_count,
                                        bd_engine_memory_share(e->engine, BD_HIT_PARTS), err);
    if (e->row_table)
        bd_row_table_reset(e->row_table, e->block->count);
    return e->row_table != NULL;
}

bool bd_evaluator_load(bd_evaluator *e, const bd_vectors *block, bd_error *err)
{
    assert(block->count && block->count <= e->engine->block_size);
    e->block = block;
    e->sweep_loaded = false;
    e->columns_given = 0;
    e->stats.vectors += block->count;
    e->stats.blocks++;
    if (!choose_engine(e, err))
        return false;
    bool rows = e->engine->view == BD_VIEW_ROWS;
    if (e->sweeping)
        return load_sweep(e, err) && (!rows || prepare_rows(e, err));
    return load_row_engine(e, err) && (rows || tabulate_columns(e, err));
}

const bd_row *bd_evaluator_rows(bd_evaluator *e, uint32_t index, bd_error *err)
{
    report_progress(e, index, e->block->count);
    if (e->sweeping)
        return bd_row_table_rows(e->row_table, index, err);
    return e->lanes ? bd_lanes_rows(e->lanes, index, err)
                    : bd_reference_rows(e->reference, e->block, index, err);
}

size_t bd_evaluator_words(const bd_evaluator *e)
{
    return bd_engine_words(e->engine);
}

void bd_evaluator_values(const bd_evaluator *e, uint32_t output, uint64_t *mask)
{
    if (e->sweeping)
        bd_sweep_values(e->sweep, output, mask);
    else
        bd_column_table_values(e->column_table, output, mask);
}

uint32_t bd_evaluator_lane_at(const bd_evaluator *e, uint32_t rank)
{
    return e->sweeping ? bd_sweep_lane_at(e->sweep, rank) : rank;
}

bool bd_evaluator_column(bd_evaluator *e, uint32_t lane, bd_column *column, bd_error *err)
{
    if (!e->sweeping)
        return bd_column_table_column(e->column_table, lane, column, err);
    report_progress(e, e->columns_given++, e->engine->question->lane_count);
    return bd_sweep_column(e->sweep, lane, column, err);
}

void bd_evaluator_add_stats(const bd_evaluator *e, bd_eval_stats *stats)
{
    const bd_engine *engine = e->engine;
    stats->kernel = engine->kernels->kind;
    stats->threads = bd_engine_threads(engine);
    stats->lowered_gates = engine->problem ? bd_graph_gate_count(&engine->problem->graph) : 0;
#define ADD_COUNTER(field, group, label) stats->field += e->stats.field;
    BD_EVAL_COUNTERS(ADD_COUNTER)
#undef ADD_COUNTER
}

void bd_evaluator_free(bd_evaluator *e)
{
    if (!e)
        return;
    bd_column_table_free(e->column_table);
    bd_row_table_free(e->row_table);
    bd_reference_free(e->reference);
    bd_lanes_free(e->lanes);
    bd_sweep_free(e->sweep);
    free(e);
}
