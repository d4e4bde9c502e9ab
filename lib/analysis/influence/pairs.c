#include "analysis/influence/pairs.h"

#include <pthread.h>
#include <string.h>

/* Enough that threads seldom meet, even when they all walk the lanes in the same order. */
enum { LOCK_COUNT = 256 };

/* In the order of first sight. One allocation holds the counts, any firsts, then the outputs. */
typedef struct lane_list {
    uint64_t *counts;
    uint32_t length, capacity;
} lane_list;

struct bd_pair_table {
    uint32_t lane_count, output_count;
    bool with_firsts;
    lane_list *lists;
    pthread_mutex_t locks[LOCK_COUNT];
};

static uint64_t *firsts_of(const lane_list *list)
{
    return list->counts + list->capacity;
}

static uint32_t *outputs_of(const bd_pair_table *table, const lane_list *list)
{
    return (uint32_t *)(list->counts + (size_t)list->capacity * (table->with_firsts ? 2 : 1));
}

bd_pair_table *bd_pair_table_new(uint32_t lane_count, uint32_t output_count, bool with_firsts,
                                 bd_error *err)
{
    bd_pair_table *table;
    if (!BD_ALLOC(table, 1, err))
        return NULL;
    table->lane_count = lane_count;
    table->output_count = output_count;
    table->with_firsts = with_firsts;
    for (size_t i = 0; i < LOCK_COUNT; i++)
        table->locks[i] = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    if (BD_ALLOC_ZEROED(table->lists, lane_count, err))
        return table;
    free(table);
    return NULL;
}

void bd_pair_table_free(bd_pair_table *table)
{
    if (!table)
        return;
    for (uint32_t lane = 0; lane < table->lane_count; lane++)
        free(table->lists[lane].counts);
    for (size_t i = 0; i < LOCK_COUNT; i++)
        pthread_mutex_destroy(&table->locks[i]);
    free(table->lists);
    free(table);
}

/* The first block finds most of a lane's pairs, so a list grows by only a quarter. */
static bool make_room(const bd_pair_table *table, lane_list *list, uint32_t needed, bd_error *err)
{
    if (needed <= list->capacity)
        return true;
    uint32_t roomy = BD_MIN(list->capacity + list->capacity / 4, table->output_count);
    lane_list grown = {.length = list->length, .capacity = BD_MAX(needed, roomy)};
    size_t entry_size = sizeof(uint64_t) * (table->with_firsts ? 2 : 1) + sizeof(uint32_t);
    grown.counts = bd_alloc(grown.capacity, entry_size, err);
    if (!grown.counts)
        return false;
    if (list->length) {
        memcpy(grown.counts, list->counts, list->length * sizeof(uint64_t));
        if (table->with_firsts)
            memcpy(firsts_of(&grown), firsts_of(list), list->length * sizeof(uint64_t));
        memcpy(outputs_of(table, &grown), outputs_of(table, list), list->length * sizeof(uint32_t));
    }
    free(list->counts);
    *list = grown;
    return true;
}

/* Takes from the counter the counts of outputs that are on the list, and returns how many. */
static uint32_t add_to_known(bd_pair_counter *counter, lane_list *list)
{
    if (!list->length)
        return 0;
    const uint32_t *outputs = outputs_of(counter->table, list);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < list->length; i++) {
        uint32_t output = outputs[i], count = counter->counts[output];
        counter->counts[output] = 0;
        list->counts[i] += count;
        taken += count != 0;
        if (counter->firsts && count)
            firsts_of(list)[i] = BD_MIN(firsts_of(list)[i], counter->firsts[output]);
    }
    return taken;
}

static void append_unknown(bd_pair_counter *counter, lane_list *list, const bd_column *column)
{
    uint32_t *outputs = outputs_of(counter->table, list);
    for (uint32_t i = 0; i < column->count; i++) {
        uint32_t output = column->outputs[i];
        if (!counter->counts[output])
            continue;
        if (counter->firsts)
            firsts_of(list)[list->length] = counter->firsts[output];
        outputs[list->length] = output;
        list->counts[list->length++] = counter->counts[output];
        counter->counts[output] = 0;
    }
}

static bool add_to_list(bd_pair_counter *counter, lane_list *list, const bd_column *column,
                        bd_error *err)
{
    uint32_t unknown = column->count - add_to_known(counter, list);
    if (!unknown)
        return true;
    if (!make_room(counter->table, list, list->length + unknown, err))
        return false;
    append_unknown(counter, list, column);
    return true;
}

bool bd_pair_counter_add(bd_pair_counter *counter, uint32_t lane, const bd_column *column,
                         uint64_t first_vector, bd_error *err)
{
    const uint64_t *mask = column->masks;
    for (uint32_t i = 0; i < column->count; i++, mask += counter->words) {
        uint32_t output = column->outputs[i];
        counter->counts[output] = (uint32_t)counter->kernels->count(mask, counter->words);
        if (counter->firsts)
            counter->firsts[output] = first_vector + bd_first_set_bit(mask);
    }
    pthread_mutex_t *lock = &counter->table->locks[lane % LOCK_COUNT];
    pthread_mutex_lock(lock);
    bool ok = add_to_list(counter, &counter->table->lists[lane], column, err);
    pthread_mutex_unlock(lock);
    return ok;
}

bool bd_pair_counter_init(bd_pair_counter *counter, bd_pair_table *table, const bd_kernels *kernels,
                          size_t words, bd_error *err)
{
    *counter = (bd_pair_counter){.table = table, .kernels = kernels, .words = words};
    return BD_ALLOC_ZEROED(counter->counts, table->output_count, err) &&
           (!table->with_firsts || BD_ALLOC(counter->firsts, table->output_count, err));
}

void bd_pair_counter_free(bd_pair_counter *counter)
{
    free(counter->counts);
    free(counter->firsts);
}

/* Leaves in starts[o + 1] where the pairs of output o begin, and returns how many there are in all.
 * Placing the pairs then moves each entry to where they end, which is where the next begin. */
static size_t plan_places(const bd_pair_table *table, size_t *starts)
{
    for (const lane_list *list = table->lists; list < table->lists + table->lane_count; list++)
        for (uint32_t i = 0; i < list->length; i++)
            starts[outputs_of(table, list)[i] + 1]++;
    size_t total = 0;
    for (uint32_t output = 0; output < table->output_count; output++) {
        size_t length = starts[output + 1];
        starts[output + 1] = total;
        total += length;
    }
    return total;
}

static void place_lane(bd_pair_table *table, uint32_t lane, bd_pair_counts *pairs)
{
    lane_list *list = &table->lists[lane];
    for (uint32_t i = 0; i < list->length; i++) {
        size_t place = pairs->starts[outputs_of(table, list)[i] + 1]++;
        pairs->lanes[place] = lane;
        pairs->counts[place] = list->counts[i];
        if (table->with_firsts)
            pairs->firsts[place] = firsts_of(list)[i];
    }
    free(list->counts);
    *list = (lane_list){0};
}

bool bd_pair_table_finish(bd_pair_table *table, bd_pair_counts *pairs, bd_error *err)
{
    if (!BD_ALLOC_ZEROED(pairs->starts, (size_t)table->output_count + 1, err))
        return false;
    size_t total = plan_places(table, pairs->starts);
    if (!BD_ALLOC(pairs->lanes, total, err) || !BD_ALLOC(pairs->counts, total, err) ||
        (table->with_firsts && !BD_ALLOC(pairs->firsts, total, err)))
        return false;
    for (uint32_t lane = 0; lane < table->lane_count; lane++)
        place_lane(table, lane, pairs);
    return true;
}
