/* Saved rows against a circuit or other saved rows. One thread at a time reads a batch, and then
 * replays and compares it while the next one reads. */
#include <inttypes.h>

#include "analysis/comparison/comparison_parts.h"
#include "analysis/comparison/row_comparer.h"
#include "base/quote.h"

/* Reading is the slow part and takes turns, so further threads would only hold further batches. */
enum { MOST_THREADS = 8, BATCH_MEMORY = 16 << 20 };

typedef struct row_run {
    bd_comparison *comparison;
    const bd_compare_params *params;
    bd_change_log *log;
    bd_engine *engine; /* NULL if both sides are saved */
    size_t batch_memory;
    bd_result_batch ahead; /* the lead's first batch, which was read to plan the engine */
    bool ended;
    uint64_t *keys;
    bd_vector_tally *tally;
} row_run;

typedef struct row_worker {
    row_run *run;
    bd_result_batch batches[BD_SIDES]; /* of the saved sides */
    bd_evaluator *evaluator;
    bd_vectors block;
    bd_row_comparer comparer;
} row_worker;

static bool read_vector(row_run *run, bd_result_batch *batches[BD_SIDES], bd_error *err)
{
    const bd_comparison *c = run->comparison;
    bool more[BD_SIDES] = {false, false};
    for (bd_side_id side = BD_OLD; side < BD_SIDES; side++) {
        bd_result_source *source = c->sides[side].rows;
        if (source && !source->next(source, batches[side], &more[side], err))
            return false;
    }
    run->ended = !more[c->lead];
    if (bd_comparison_has(c, BD_SIDE_CIRCUIT) || more[BD_OLD] == more[BD_NEW])
        return true;
    const bd_vectors *shorter = &batches[more[BD_OLD] ? BD_NEW : BD_OLD]->vectors;
    return bd_fail_different_questions(c, err, "only one has more than %" PRIu64 " vectors",
                                       shorter->first + shorter->count);
}

static bool any_is_full(bd_result_batch *batches[BD_SIDES])
{
    return (batches[BD_OLD] && bd_result_batch_is_full(batches[BD_OLD])) ||
           (batches[BD_NEW] && bd_result_batch_is_full(batches[BD_NEW]));
}

/* There is a batch for each saved side, and NULL for a circuit. */
static bool read_batches(row_run *run, bd_result_batch *batches[BD_SIDES], bd_error *err)
{
    for (bd_side_id side = BD_OLD; side < BD_SIDES; side++)
        if (batches[side])
            bd_result_batch_restart(batches[side], run->tally->count);
    while (!run->ended && !any_is_full(batches))
        if (!read_vector(run, batches, err))
            return false;
    const bd_vectors *lead = &batches[run->comparison->lead]->vectors;
    bd_vector_tally_add(run->tally, run->keys, lead);
    bd_progress_update(run->params->progress, run->tally->count, 0);
    return bd_tap_vectors(run->params->tap, lead, err);
}

static bool claim(void *context, bool *claimed, bd_error *err)
{
    row_worker *worker = context;
    row_run *run = worker->run;
    bd_result_batch *batches[BD_SIDES], *lead = &worker->batches[run->comparison->lead];
    for (bd_side_id side = BD_OLD; side < BD_SIDES; side++)
        batches[side] = run->comparison->sides[side].rows ? &worker->batches[side] : NULL;
    if (run->ahead.vectors.count) {
        bd_result_batch_free(lead);
        *lead = run->ahead;
        run->ahead = (bd_result_batch){0};
    } else if (!read_batches(run, batches, err)) {
        return false;
    }
    *claimed = lead->vectors.count;
    return true;
}

static bool check_same_vectors(const row_worker *worker, bd_error *err)
{
    const bd_comparison *c = worker->run->comparison;
    const bd_vectors *a = &worker->batches[BD_OLD].vectors, *b = &worker->batches[BD_NEW].vectors;
    uint64_t first = BD_NO_VECTOR;
    uint32_t culprit = 0;
    for (uint32_t input = 0; input < a->input_count; input++) {
        uint32_t twin = c->inputs.members[BD_NEW][input];
        for (size_t w = 0; twin != BD_NOT_FOUND && w < bd_words_for(a->count); w++) {
            uint64_t differ = (bd_vectors_row(a, input)[w] ^ bd_vectors_row(b, twin)[w]) &
                              bd_bits_below(a->count, w);
            if (differ && 64 * w + bd_lowest_bit(differ) < first) {
                first = 64 * w + bd_lowest_bit(differ);
                culprit = input;
            }
        }
    }
    return first == BD_NO_VECTOR ||
           bd_fail_different_questions(c, err, "vector %" PRIu64 " gives %s different values",
                                       a->first + first,
                                       bd_show(bd_names_get(&c->inputs.names, culprit)).text);
}

/* `computed` holds the circuit's rows, if there is a circuit. */
static bool compare_vector(row_worker *worker, uint32_t index, const bd_row *computed,
                           bd_error *err)
{
    const bd_comparison *c = worker->run->comparison;
    uint64_t vector = worker->batches[c->lead].vectors.first + index;
    for (uint32_t output = 0; output < c->outputs.names.count; output++) {
        for (bd_side_id side = BD_OLD; side < BD_SIDES; side++) {
            uint32_t own = c->outputs.members[side][output];
            if (own == BD_NOT_FOUND)
                continue;
            if (c->sides[side].rows)
                bd_row_comparer_take_saved(&worker->comparer, side, &worker->batches[side],
                                           (size_t)index * c->outputs.counts[side] + own);
            else
                bd_row_comparer_take(&worker->comparer, side, &computed[own],
                                     c->lanes.counts[side]);
        }
        if (!bd_row_comparer_settle(&worker->comparer, output, vector, err))
            return false;
    }
    return true;
}

static bool replay_block(row_worker *worker, uint32_t start, bd_error *err)
{
    const bd_comparison *c = worker->run->comparison;
    const bd_vectors *lead = &worker->batches[c->lead].vectors;
    uint32_t count = BD_MIN(worker->block.capacity, lead->count - start);
    bd_route_vectors(c, bd_other_side(c->lead), lead, start, count, &worker->block);
    if (!bd_evaluator_load(worker->evaluator, &worker->block, err))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        const bd_row *rows = bd_evaluator_rows(worker->evaluator, index, err);
        if (!rows || !compare_vector(worker, start + index, rows, err))
            return false;
    }
    return true;
}

static bool work(void *context, bd_turn *turn, bd_error *err)
{
    (void)turn;
    row_worker *worker = context;
    uint32_t count = worker->batches[worker->run->comparison->lead].vectors.count;
    bool ok = true;
    if (worker->evaluator) {
        for (uint32_t start = 0; ok && start < count; start += worker->block.capacity)
            ok = replay_block(worker, start, err);
        return ok;
    }
    ok = check_same_vectors(worker, err);
    for (uint32_t index = 0; ok && index < count; index++)
        ok = compare_vector(worker, index, NULL, err);
    return ok;
}

static bool init_side(row_worker *worker, bd_side_id side, bd_error *err)
{
    const row_run *run = worker->run;
    uint32_t input_count = run->comparison->inputs.counts[side];
    if (run->comparison->sides[side].rows)
        return bd_result_batch_init(&worker->batches[side], input_count, run->batch_memory, err);
    worker->evaluator = bd_evaluator_new(run->engine, err);
    return worker->evaluator &&
           bd_vectors_init(&worker->block, input_count, bd_engine_block_size(run->engine), err);
}

static bool init_worker(void *context, void *shared, bd_error *err)
{
    row_worker *worker = context;
    row_run *run = shared;
    const bd_comparison *c = run->comparison;
    worker->run = run;
    return init_side(worker, BD_OLD, err) && init_side(worker, BD_NEW, err) &&
           bd_row_comparer_init(&worker->comparer, run->log, &c->lanes, c->outputs.names.count,
                                err);
}

static void free_worker(void *context)
{
    row_worker *worker = context;
    if (worker->evaluator)
        bd_evaluator_add_stats(worker->evaluator, &worker->run->comparison->stats);
    bd_evaluator_free(worker->evaluator);
    bd_vectors_free(&worker->block);
    bd_result_batch_free(&worker->batches[BD_OLD]);
    bd_result_batch_free(&worker->batches[BD_NEW]);
    bd_row_comparer_free(&worker->comparer);
}

static const bd_comparer_kind row_workers = {
    sizeof(row_worker), init_worker, {.claim = claim, .work = work}, free_worker};

/* A thread never gets more than a batch at once, so the first batch says what to plan for. */
static bool plan_engine(row_run *run, unsigned *threads, bd_error *err)
{
    const bd_comparison *c = run->comparison;
    bd_result_batch *batches[BD_SIDES] = {NULL, NULL};
    batches[c->lead] = &run->ahead;
    if (!bd_result_batch_init(&run->ahead, c->inputs.counts[c->lead], run->batch_memory, err) ||
        !read_batches(run, batches, err))
        return false;
    bd_tuning tuning = run->params->tuning;
    tuning.memory /= 2;
    tuning.threads = run->ended ? 1 : *threads;
    run->engine = bd_engine_new(c->sides[bd_other_side(c->lead)].question, &tuning, BD_VIEW_ROWS,
                                (uint64_t)run->ahead.vectors.count * tuning.threads, err);
    if (run->engine)
        *threads = bd_engine_threads(run->engine);
    return run->engine != NULL;
}

bool bd_compare_rows(bd_comparison *comparison, const bd_compare_params *params,
                     bd_vector_tally *tally, bd_error *err)
{
    unsigned threads = BD_MIN(params->tuning.threads, MOST_THREADS);
    row_run run = {.comparison = comparison,
                   .params = params,
                   .batch_memory = BD_MIN(params->tuning.memory / 4 / threads, BATCH_MEMORY),
                   .tally = tally};
    run.keys = bd_checksum_keys(bd_comparison_lead_inputs(comparison).names, err);
    run.log = run.keys ? bd_change_log_new(BD_VIEW_ROWS, comparison->outputs.names.count,
                                           comparison->lanes.names.count, err)
                       : NULL;
    bool ok =
        run.log &&
        (!bd_comparison_has(comparison, BD_SIDE_CIRCUIT) || plan_engine(&run, &threads, err)) &&
        bd_run_comparers(comparison, &row_workers, &run, threads, err) &&
        bd_change_log_report(run.log, &comparison->report, err);
    comparison->vector_count = tally->count;
    bd_engine_free(run.engine);
    bd_result_batch_free(&run.ahead);
    bd_change_log_free(run.log);
    free(run.keys);
    return ok;
}
