/* Counts saved rows by pair, so that they can be compared with saved counts. */
#include "analysis/comparison/comparison_parts.h"

enum { BATCH_MEMORY = 1 << 20 };

/* A map for each output, from a lane to its count and to 1 + its first vector. */
typedef struct row_counter {
    uint32_t output_count;
    bd_word_map *counts, *firsts;
} row_counter;

static bool count_pair(row_counter *counter, uint32_t output, uint32_t lane, uint64_t vector,
                       bd_error *err)
{
    uint64_t *count = bd_word_map_at(&counter->counts[output], lane, err);
    if (!count)
        return false;
    if ((*count)++)
        return true;
    uint64_t *first = bd_word_map_at(&counter->firsts[output], lane, err);
    if (first)
        *first = vector + 1;
    return first != NULL;
}

static bool count_batch(row_counter *counter, const bd_result_batch *batch, bd_error *err)
{
    const bd_df_word *word = batch->words;
    for (size_t row = 0; batch->word_count && row < batch->row_count; row++) {
        uint32_t output = (uint32_t)(row % counter->output_count);
        uint64_t vector = batch->vectors.first + row / counter->output_count;
        for (; word < batch->words + batch->rows[row].end; word++)
            for (uint64_t rest = word->bits; rest; rest &= rest - 1)
                if (!count_pair(counter, output, 64 * word->index + bd_lowest_bit(rest), vector,
                                err))
                    return false;
    }
    return true;
}

static bool count_source(row_counter *counter, const bd_side *side, const bd_compare_params *params,
                         bd_vector_tally *tally, bd_error *err)
{
    bd_result_batch batch = {0};
    uint64_t *keys = bd_checksum_keys(side->inputs.names, err);
    bool ok = keys && bd_result_batch_init(&batch, side->inputs.names->count, BATCH_MEMORY, err);
    for (bool more = true; ok && more;) {
        bd_result_batch_restart(&batch, tally->count);
        while (ok && more && !bd_result_batch_is_full(&batch))
            ok = side->rows->next(side->rows, &batch, &more, err);
        ok = ok && count_batch(counter, &batch, err) &&
             bd_tap_vectors(params->tap, &batch.vectors, err);
        bd_vector_tally_add(tally, keys, &batch.vectors);
        bd_progress_update(params->progress, tally->count, 0);
    }
    bd_result_batch_free(&batch);
    free(keys);
    return ok;
}

static bool list_pairs(const row_counter *counter, bd_pair_counts *pairs, bd_error *err)
{
    size_t total = 0;
    for (uint32_t output = 0; output < counter->output_count; output++)
        total += counter->counts[output].count;
    if (!BD_ALLOC_ZEROED(pairs->starts, (size_t)counter->output_count + 1, err) ||
        !BD_ALLOC(pairs->lanes, total, err) || !BD_ALLOC(pairs->counts, total, err) ||
        !BD_ALLOC(pairs->firsts, total, err))
        return false;
    size_t at = 0;
    for (uint32_t output = 0; output < counter->output_count; output++) {
        bd_word_slot slot;
        for (uint32_t i = 0; bd_word_map_next(&counter->counts[output], &i, &slot); at++) {
            pairs->lanes[at] = slot.key;
            pairs->counts[at] = slot.value;
            pairs->firsts[at] = bd_word_map_get(&counter->firsts[output], slot.key) - 1;
        }
        pairs->starts[output + 1] = at;
    }
    return true;
}

bool bd_count_rows(const bd_side *side, const bd_compare_params *params, bd_influence *counted,
                   bd_vector_tally *tally, bd_error *err)
{
    row_counter counter = {.output_count = side->outputs->count};
    bool ok = BD_ALLOC_ZEROED(counter.counts, counter.output_count, err) &&
              BD_ALLOC_ZEROED(counter.firsts, counter.output_count, err) &&
              count_source(&counter, side, params, tally, err) &&
              list_pairs(&counter, &counted->pairs, err);
    counted->vector_count = tally->count;
    bd_word_maps_free(counter.counts, counter.output_count);
    bd_word_maps_free(counter.firsts, counter.output_count);
    return ok;
}
