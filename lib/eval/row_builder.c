#include "eval/row_builder.h"

#include <string.h>

typedef struct bd_row_storage {
    uint64_t *words;
    uint32_t *lanes;
    size_t lane_capacity;
} row_storage;

bool bd_row_builder_init(bd_row_builder *builder, uint32_t output_count, uint32_t lane_count,
                         bd_error *err)
{
    *builder = (bd_row_builder){.lane_count = lane_count};
    if (!BD_ALLOC_ZEROED(builder->rows, output_count, err) ||
        !BD_ALLOC_ZEROED(builder->storage, output_count, err))
        return false;
    builder->output_count = output_count;
    return true;
}

void bd_row_builder_clear(bd_row_builder *builder)
{
    for (uint32_t o = 0; o < builder->output_count; o++) {
        free(builder->storage[o].words);
        free(builder->storage[o].lanes);
        builder->storage[o] = (row_storage){0};
        builder->rows[o] = (bd_row){0};
    }
}

/* Makes room for `more` set lanes, in whichever form is then smaller. */
static bool make_room(bd_row_builder *builder, uint32_t output, size_t more, bd_error *err)
{
    row_storage *storage = &builder->storage[output];
    bd_row *row = &builder->rows[output];
    size_t words = bd_words_for(builder->lane_count), needed = row->lane_count + more;
    if (storage->words)
        return true;
    if (needed <= words) {
        if (!BD_RESERVE(storage->lanes, storage->lane_capacity, needed, err))
            return false;
        row->lanes = storage->lanes;
        return true;
    }
    if (!BD_ALLOC_ZEROED(storage->words, words, err))
        return false;
    for (uint32_t i = 0; i < row->lane_count; i++)
        bd_set_bit(storage->words, storage->lanes[i]);
    free(storage->lanes);
    *storage = (row_storage){.words = storage->words};
    *row = (bd_row){.words = storage->words, .value = row->value};
    return true;
}

static void set_lane(bd_row_builder *builder, uint32_t output, uint32_t lane)
{
    row_storage *storage = &builder->storage[output];
    if (storage->words)
        bd_set_bit(storage->words, lane);
    else
        storage->lanes[builder->rows[output].lane_count++] = lane;
}

bool bd_row_builder_add_lanes(bd_row_builder *builder, uint32_t output, uint32_t first_lane,
                              const uint32_t *lanes, size_t count, bd_error *err)
{
    if (!make_room(builder, output, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        set_lane(builder, output, first_lane + lanes[i]);
    return true;
}

bool bd_row_builder_add_words(bd_row_builder *builder, uint32_t output, uint32_t first_lane,
                              const uint64_t *words, size_t count, bd_error *err)
{
    count = BD_MIN(count, bd_words_for(builder->lane_count - first_lane));
    size_t set = 0;
    for (size_t w = 0; w < count; w++)
        set += bd_count_bits(words[w]);
    if (!make_room(builder, output, set, err))
        return false;
    if (builder->storage[output].words) {
        memcpy(builder->storage[output].words + first_lane / 64, words, count * sizeof *words);
        return true;
    }
    for (size_t w = 0; w < count; w++)
        for (uint64_t word = words[w]; word; word &= word - 1)
            set_lane(builder, output, first_lane + (uint32_t)(64 * w) + bd_lowest_bit(word));
    return true;
}

void bd_row_builder_free(bd_row_builder *builder)
{
    bd_row_builder_clear(builder);
    free(builder->rows);
    free(builder->storage);
    *builder = (bd_row_builder){0};
}
