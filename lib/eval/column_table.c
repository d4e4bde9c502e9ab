#include "eval/column_table.h"

#include <string.h>

#include "base/hash.h"
#include "eval/hit_list.h"

typedef struct pair {
    uint32_t lane, output;
    uint32_t next; /* of the same lane */
} pair;

/* Pairs are numbered from 1, so that 0 can mean none. */
struct bd_column_table {
    uint32_t output_count, lane_count;
    uint64_t *masks; /* of f for each output, then of each pair */
    size_t width, mask_capacity;
    uint32_t *first_pair; /* for each lane */
    pair *pairs;
    size_t pair_count, pair_capacity;
    uint32_t *slots;
    size_t slot_count;
    bd_hit_list column;
};

bd_column_table *bd_column_table_new(uint32_t output_count, uint32_t lane_count, size_t words,
                                     bd_error *err)
{
    bd_column_table *table;
    if (!BD_ALLOC(table, 1, err))
        return NULL;
    *table = (bd_column_table){.output_count = output_count,
                               .lane_count = lane_count,
                               .slot_count = 64,
                               .column.words = words};
    if (BD_ALLOC_ZEROED(table->first_pair, lane_count, err) &&
        BD_ALLOC_ZEROED(table->slots, table->slot_count, err))
        return table;
    bd_column_table_free(table);
    return NULL;
}

uint64_t bd_column_table_bytes(uint64_t pairs, uint32_t count)
{
    return pairs * (sizeof(pair) + 4 * sizeof(uint32_t) + bd_words_for(count) * sizeof(uint64_t));
}

static uint64_t *mask_at(const bd_column_table *table, size_t index)
{
    return table->masks + index * table->width;
}

static uint64_t *pair_mask(const bd_column_table *table, uint32_t number)
{
    return mask_at(table, (size_t)table->output_count + number - 1);
}

static bool add_masks(bd_column_table *table, size_t first, size_t count, bd_error *err)
{
    if (!BD_RESERVE(table->masks, table->mask_capacity, (first + count) * table->width + 1, err))
        return false;
    memset(mask_at(table, first), 0, count * table->width * sizeof *table->masks);
    return true;
}

bool bd_column_table_reset(bd_column_table *table, uint32_t count, bd_error *err)
{
    table->width = bd_words_for(count);
    memset(table->first_pair, 0, table->lane_count * sizeof *table->first_pair);
    memset(table->slots, 0, table->slot_count * sizeof *table->slots);
    table->pair_count = 0;
    return add_masks(table, 0, table->output_count, err);
}

static uint32_t *find_slot(const bd_column_table *table, uint32_t lane, uint32_t output)
{
    for (size_t i = (size_t)bd_mix((uint64_t)output << 32 | lane);; i++) {
        uint32_t *slot = &table->slots[i & (table->slot_count - 1)];
        if (!*slot || (table->pairs[*slot].lane == lane && table->pairs[*slot].output == output))
            return slot;
    }
}

static bool double_slots(bd_column_table *table, bd_error *err)
{
    uint32_t *slots;
    if (table->pair_count > INT32_MAX)
        return bd_fail_memory(err);
    if (!BD_ALLOC_ZEROED(slots, 2 * table->slot_count, err))
        return false;
    free(table->slots);
    table->slots = slots;
    table->slot_count *= 2;
    for (uint32_t p = 1; p <= table->pair_count; p++)
        *find_slot(table, table->pairs[p].lane, table->pairs[p].output) = p;
    return true;
}

static bool add_bit(bd_column_table *table, uint32_t lane, uint32_t output, uint32_t index,
                    bd_error *err)
{
    uint32_t *slot = find_slot(table, lane, output);
    if (*slot) {
        bd_set_bit(pair_mask(table, *slot), index);
        return true;
    }
    if (!BD_RESERVE(table->pairs, table->pair_capacity, table->pair_count + 2, err) ||
        !add_masks(table, table->output_count + table->pair_count, 1, err))
        return false;
    *slot = (uint32_t)++table->pair_count;
    table->pairs[*slot] = (pair){lane, output, table->first_pair[lane]};
    table->first_pair[lane] = *slot;
    bd_set_bit(pair_mask(table, *slot), index);
    return 2 * table->pair_count < table->slot_count || double_slots(table, err);
}

bool bd_column_table_add(bd_column_table *table, uint32_t index, const bd_row *rows, bd_error *err)
{
    for (uint32_t o = 0; o < table->output_count; o++) {
        const bd_row *row = &rows[o];
        bd_put_bit(mask_at(table, o), index, row->value);
        for (uint32_t i = 0; !row->words && i < row->lane_count; i++)
            if (!add_bit(table, row->lanes[i], o, index, err))
                return false;
        for (uint32_t w = 0; row->words && w < bd_words_for(table->lane_count); w++)
            for (uint64_t word = row->words[w]; word; word &= word - 1)
                if (!add_bit(table, 64 * w + bd_lowest_bit(word), o, index, err))
                    return false;
    }
    return true;
}

static void widen(const bd_column_table *table, const uint64_t *held, uint64_t *mask)
{
    memcpy(mask, held, table->width * sizeof *mask);
    memset(mask + table->width, 0, (table->column.words - table->width) * sizeof *mask);
}

void bd_column_table_values(const bd_column_table *table, uint32_t output, uint64_t *mask)
{
    widen(table, mask_at(table, output), mask);
}

bool bd_column_table_column(bd_column_table *table, uint32_t lane, bd_column *column, bd_error *err)
{
    bd_hits *hits = &table->column.hits;
    hits->count = 0;
    for (uint32_t p = table->first_pair[lane]; p; p = table->pairs[p].next) {
        if (!bd_hit_list_reserve(&table->column, 1, err))
            return false;
        widen(table, pair_mask(table, p), hits->masks + hits->count * table->column.words);
        hits->outputs[hits->count++] = table->pairs[p].output;
    }
    *column = bd_hit_list_column(&table->column);
    return true;
}

void bd_column_table_free(bd_column_table *table)
{
    if (!table)
        return;
    free(table->masks);
    free(table->first_pair);
    free(table->pairs);
    free(table->slots);
    bd_hit_list_free(&table->column);
    free(table);
}
