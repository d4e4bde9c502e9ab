/* word_map.h: a hash table from 32-bit keys to words, light enough to keep one for each signal.
 * A zeroed one is empty, and a key that is absent has the value 0. */
#ifndef BD_ANALYSIS_COMPARISON_WORD_MAP_H
#define BD_ANALYSIS_COMPARISON_WORD_MAP_H

#include "base/alloc.h"

/* A slot whose value is 0 is free. */
typedef struct bd_word_slot {
    uint64_t value;
    uint32_t key;
} bd_word_slot;

typedef struct bd_word_map {
    bd_word_slot *slots;
    uint32_t count, capacity; /* the capacity is 0 or a power of two */
} bd_word_map;

uint64_t bd_word_map_get(const bd_word_map *map, uint32_t key);
/* The key's value, which the caller must leave other than 0. NULL on failure. */
uint64_t *bd_word_map_at(bd_word_map *map, uint32_t key, bd_error *err);
/* Frees an array of maps, which may be NULL, and what they hold. */
void bd_word_maps_free(bd_word_map *maps, size_t count);

/* Visits the slots in use, in no order: for (uint32_t i = 0; bd_word_map_next(map, &i, &slot);) */
static inline bool bd_word_map_next(const bd_word_map *map, uint32_t *cursor, bd_word_slot *slot)
{
    while (*cursor < map->capacity) {
        *slot = map->slots[(*cursor)++];
        if (slot->value)
            return true;
    }
    return false;
}

#endif
