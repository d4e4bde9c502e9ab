#include "analysis/influence/influence.h"

#include "analysis/influence/lanes.h"
#include "analysis/influence/outputs.h"
#include "analysis/influence/pairs.h"

typedef struct counting {
    const bd_question *question;
    const bd_kernels *kernels;
    unsigned what;
    size_t extra_memory; /* for each part, beyond its share as a sink */
    bd_pair_table *pairs;
    bd_influence *result;
} counting;

typedef struct counting_part {
    const counting *whole;
    uint64_t vector_count;
    bd_pair_counter pairs;
    bd_lane_counter lanes;
    bd_output_counter outputs;
} counting_part;

static void free_part(void *context)
{
    counting_part *part = context;
    bd_pair_counter_free(&part->pairs);
    bd_lane_counter_free(&part->lanes);
    bd_output_counter_free(&part->outputs);
    free(part);
}

static bool init_counters(counting_part *part, size_t words, size_t memory, bd_error *err)
{
    const counting *whole = part->whole;
    return (!(whole->what & BD_COUNT_PAIRS) ||
            bd_pair_counter_init(&part->pairs, whole->pairs, whole->kernels, words, err)) &&
           (!(whole->what & BD_COUNT_LANES) ||
            bd_lane_counter_init(&part->lanes, whole->question, whole->kernels, words, err)) &&
           (!(whole->what & BD_COUNT_OUTPUTS) ||
            bd_output_counter_init(&part->outputs, whole->question->output_count, whole->kernels,
                                   words, memory + whole->extra_memory, err));
}

static void *open_part(void *context, const bd_evaluator *evaluator, size_t memory, bd_error *err)
{
    counting_part *part;
    if (!BD_ALLOC_ZEROED(part, 1, err))
        return NULL;
    part->whole = context;
    if (init_counters(part, bd_evaluator_words(evaluator), memory, err))
        return part;
    free_part(part);
    return NULL;
}

static bool count_lanes(counting_part *part, bd_evaluator *evaluator, uint64_t first_vector,
                        unsigned what, bd_error *err)
{
    uint32_t lane_count = part->whole->question->lane_count;
    for (uint32_t rank = 0; rank < lane_count; rank++) {
        uint32_t lane = bd_evaluator_lane_at(evaluator, rank);
        bd_column column;
        if (!bd_evaluator_column(evaluator, lane, &column, err))
            return false;
        if (!column.count)
            continue;
        if (what & BD_COUNT_LANES)
            bd_lane_counter_add(&part->lanes, lane, &column, first_vector);
        if (what & BD_COUNT_PAIRS &&
            !bd_pair_counter_add(&part->pairs, lane, &column, first_vector, err))
            return false;
        if (what & BD_COUNT_OUTPUTS && !bd_output_counter_add(&part->outputs, &column, err))
            return false;
    }
    return true;
}

static bool consume(void *context, bd_evaluator *evaluator, const bd_vectors *block, bd_turn *turn,
                    bd_error *err)
{
    (void)turn;
    counting_part *part = context;
    unsigned what = part->whole->what;
    part->vector_count += block->count;
    if (!count_lanes(part, evaluator, block->first, what, err))
        return false;
    while (what & BD_COUNT_OUTPUTS && !bd_output_counter_end_pass(&part->outputs, evaluator))
        if (!count_lanes(part, evaluator, block->first, BD_COUNT_OUTPUTS, err))
            return false;
    return true;
}

/* The first part's arrays become the result, so that one thread has nothing to add up. */
static bool merge_part(void *context, bd_error *err)
{
    (void)err;
    counting_part *part = context;
    bd_influence *result = part->whole->result;
    result->vector_count += part->vector_count;
    if (result->lanes) {
        bd_lane_counts_add(result->lanes, part->lanes.lanes, result->lane_count);
    } else {
        result->lanes = part->lanes.lanes;
        part->lanes.lanes = NULL;
    }
    if (result->outputs) {
        bd_output_counts_add(result->outputs, part->outputs.outputs, result->output_count);
    } else {
        result->outputs = part->outputs.outputs;
        part->outputs.outputs = NULL;
    }
    return true;
}

static bool run_counting(counting *whole, bd_run_params params, bd_eval_stats *stats, bd_error *err)
{
    /* Each pass that the outputs' counters lack the memory to avoid repeats the engine's work. */
    if (whole->what & BD_COUNT_OUTPUTS) {
        size_t half = params.tuning.memory / 2;
        params.tuning.memory -= half;
        whole->extra_memory = half / params.tuning.threads;
    }
    bd_sink sink = {.view = BD_VIEW_COLUMNS,
                    .context = whole,
                    .open_part = open_part,
                    .consume = consume,
                    .merge_part = merge_part,
                    .free_part = free_part};
    return bd_run(&params, &sink, stats, err);
}

bool bd_influence_count(bd_influence *influence, const bd_run_params *params, unsigned what,
                        bd_eval_stats *stats, bd_error *err)
{
    const bd_question *question = params->question;
    *influence =
        (bd_influence){.lane_count = question->lane_count, .output_count = question->output_count};
    counting whole = {.question = question, .what = what, .result = influence};
    whole.kernels = bd_kernels_select(params->tuning.kernel, err);
    if (!whole.kernels)
        return false;
    if (what & BD_COUNT_PAIRS) {
        whole.pairs = bd_pair_table_new(question->lane_count, question->output_count,
                                        what & BD_COUNT_PAIR_FIRSTS, err);
        if (!whole.pairs)
            return false;
    }
    bool ok = run_counting(&whole, *params, stats, err) &&
              (!whole.pairs || bd_pair_table_finish(whole.pairs, &influence->pairs, err));
    bd_pair_table_free(whole.pairs);
    return ok;
}

void bd_pair_counts_free(bd_pair_counts *pairs)
{
    free(pairs->starts);
    free(pairs->lanes);
    free(pairs->counts);
    free(pairs->firsts);
}

void bd_influence_free(bd_influence *influence)
{
    bd_pair_counts_free(&influence->pairs);
    free(influence->lanes);
    free(influence->outputs);
    *influence = (bd_influence){0};
}
