#include "analysis/influence/lanes.h"

#include <string.h>

bool bd_lane_counter_init(bd_lane_counter *counter, const bd_question *question,
                          const bd_kernels *kernels, size_t words, bd_error *err)
{
    *counter = (bd_lane_counter){.kernels = kernels, .words = words};
    counter->seen = bd_alloc_aligned(2 * words, sizeof *counter->seen, err);
    if (!counter->seen || !BD_ALLOC(counter->is_next, question->output_count, err))
        return false;
    for (uint32_t output = 0; output < question->output_count; output++)
        counter->is_next[output] = bd_question_output_is_next(question, output);
    return BD_ALLOC_ZEROED(counter->lanes, question->lane_count, err);
}

void bd_lane_counter_free(bd_lane_counter *counter)
{
    free(counter->is_next);
    free(counter->seen);
    free(counter->lanes);
}

static void add_counts(bd_lane_counts *sum, const bd_lane_counts *more)
{
    if (more->observed && (!sum->observed || more->first < sum->first))
        sum->first = more->first;
    sum->observed += more->observed;
    sum->latent += more->latent;
    sum->flips += more->flips;
}

/* Most lanes of a large design reach one output, and then there is nothing to merge. */
static bd_lane_counts count_one_output(const bd_lane_counter *counter, const bd_column *column)
{
    uint64_t flips = counter->kernels->count(column->masks, counter->words);
    if (counter->is_next[column->outputs[0]])
        return (bd_lane_counts){.latent = flips, .flips = flips};
    return (bd_lane_counts){
        .observed = flips, .flips = flips, .first = bd_first_set_bit(column->masks)};
}

static bd_lane_counts count_many_outputs(bd_lane_counter *counter, const bd_column *column)
{
    const bd_kernels *kernels = counter->kernels;
    size_t words = counter->words;
    uint64_t *at_ports = counter->seen, *in_state = counter->seen + words;
    memset(counter->seen, 0, 2 * words * sizeof *counter->seen);

    bd_lane_counts counts = {0};
    bool reaches_state = false;
    for (uint32_t i = 0; i < column->count; i++) {
        bool is_next = counter->is_next[column->outputs[i]];
        reaches_state |= is_next;
        counts.flips += kernels->count_and_merge(is_next ? in_state : at_ports,
                                                 column->masks + i * words, words);
    }
    if (reaches_state) {
        counts.observed = kernels->count_and_merge(in_state, at_ports, words);
        counts.latent = kernels->count(in_state, words) - counts.observed;
    } else {
        counts.observed = kernels->count(at_ports, words);
    }
    if (counts.observed)
        counts.first = bd_first_set_bit(at_ports);
    return counts;
}

void bd_lane_counter_add(bd_lane_counter *counter, uint32_t lane, const bd_column *column,
                         uint64_t first_vector)
{
    bd_lane_counts counts = column->count == 1 ? count_one_output(counter, column)
                                               : count_many_outputs(counter, column);
    counts.first += first_vector;
    add_counts(&counter->lanes[lane], &counts);
}

void bd_lane_counts_add(bd_lane_counts *sums, const bd_lane_counts *more, uint32_t lane_count)
{
    for (uint32_t lane = 0; lane < lane_count; lane++)
        add_counts(&sums[lane], &more[lane]);
}
