#include "eval/engine.h"

#include "eval/column_table.h"
#include "eval/lanes.h"
#include "eval/reference.h"

struct bd_engine {
    const bd_question *question;
    bd_tuning tuning;
    bd_view view;
    const bd_kernels *kernels;
    bd_problem *problem;
};

struct bd_evaluator {
    bd_engine *engine;
    const bd_vectors *block;
    bd_eval_stats stats;
    bd_reference *reference;
    bd_lanes *lanes;
    bd_column_table *column_table;
};

bd_engine *bd_engine_new(const bd_question *question, const bd_tuning *tuning, bd_view view,
                         uint64_t expected_vectors, bd_error *err)
{
    bd_engine *engine;
    if (!BD_ALLOC(engine, 1, err))
        return NULL;
    *engine = (bd_engine){.question = question, .tuning = *tuning, .view = view};
    if (expected_vectors && expected_vectors <= 64)
        engine->tuning.threads = 1;
    if ((engine->kernels = bd_kernels_select(tuning->kernel, err)) &&
        (tuning->engine == BD_ENGINE_REFERENCE ||
         (engine->problem = bd_problem_new(question, err))))
        return engine;
    bd_engine_free(engine);
    return NULL;
}

uint32_t bd_engine_block_size(const bd_engine *engine)
{
    (void)engine;
    return BD_COLUMN_TABLE_VECTORS;
}

unsigned bd_engine_threads(const bd_engine *engine)
{
    return engine->tuning.threads;
}

void bd_engine_free(bd_engine *engine)
{
    if (!engine)
        return;
    bd_problem_free(engine->problem);
    free(engine);
}

bd_evaluator *bd_evaluator_new(bd_engine *engine, bd_error *err)
{
    bd_evaluator *e;
    if (!BD_ALLOC_ZEROED(e, 1, err))
        return NULL;
    e->engine = engine;
    bd_lanes_params params = {engine->problem, engine->kernels,
                              engine->tuning.memory / engine->tuning.threads, engine->tuning.intern,
                              &e->stats};
    bool ok = engine->problem
                  ? (e->lanes = bd_lanes_new(&params, err)) != NULL
                  : (e->reference = bd_reference_new(engine->question, &e->stats, err)) != NULL;
    if (ok && (e->column_table = bd_column_table_new(engine->question->output_count,
                                                     engine->question->lane_count, 8, err)))
        return e;
    bd_evaluator_free(e);
    return NULL;
}

bool bd_evaluator_load(bd_evaluator *e, const bd_vectors *block, bd_error *err)
{
    e->block = block;
    e->stats.vectors += block->count;
    e->stats.blocks++;
    if (e->lanes)
        bd_lanes_load(e->lanes, block);
    if (e->engine->view == BD_VIEW_ROWS)
        return true;
    bd_column_table_clear(e->column_table);
    for (uint32_t v = 0; v < block->count; v++) {
        const bd_row *rows = bd_evaluator_rows(e, v, err);
        if (!rows || !bd_column_table_add(e->column_table, v, rows, err))
            return false;
    }
    return true;
}

const bd_row *bd_evaluator_rows(bd_evaluator *e, uint32_t index, bd_error *err)
{
    return e->lanes ? bd_lanes_rows(e->lanes, index, err)
                    : bd_reference_rows(e->reference, e->block, index, err);
}

size_t bd_evaluator_words(const bd_evaluator *e)
{
    (void)e;
    return 8;
}

void bd_evaluator_values(const bd_evaluator *e, uint32_t output, uint64_t *mask)
{
    bd_column_table_values(e->column_table, output, mask);
}

uint32_t bd_evaluator_lane_at(const bd_evaluator *e, uint32_t rank)
{
    (void)e;
    return rank;
}

bool bd_evaluator_column(bd_evaluator *e, uint32_t lane, bd_column *column, bd_error *err)
{
    return bd_column_table_column(e->column_table, lane, column, err);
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
    bd_reference_free(e->reference);
    bd_lanes_free(e->lanes);
    bd_column_table_free(e->column_table);
    free(e);
}
