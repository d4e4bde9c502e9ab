#include "analysis/comparison/word_map.h"

#include "base/hash.h"

enum { FIRST_CAPACITY = 4 };

/* The key's slot, or the free one where it belongs. */
static bd_word_slot *find_slot(const bd_word_map *map, uint32_t key)
{
    uint32_t at = (uint32_t)((key * BD_GOLDEN_GAMMA >> 32) * map->capacity >> 32);
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static bool grow(bd_word_map *map, bd_error *err)
{
    if (map->capacity > UINT32_MAX / 2)
        return bd_fail_memory(err);
    bd_word_map grown = {.count = map->count,
                         .capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY};
    if (!BD_ALLOC_ZEROED(grown.slots, grown.capacity, err))
        return false;
    bd_word_slot slot;
    for (uint32_t cursor = 0; bd_word_map_next(map, &cursor, &slot);)
        *find_slot(&grown, slot.key) = slot;
    free(map->slots);
    *map = grown;
    return true;
}

uint64_t bd_word_map_get(const bd_word_map *map, uint32_t key)
{
    return map->capacity ? find_slot(map, key)->value : 0;
}

uint64_t *bd_word_map_at(bd_word_map *map, uint32_t key, bd_error *err)
{
    bd_word_slot *slot = map->capacity ? find_slot(map, key) : NULL;
    if (slot && slot->value)
        return &slot->value;
    if (!slot || map->count >= map->capacity / 4 * 3) {
        if (!grow(map, err))
            return NULL;
        slot = find_slot(map, key);
    }
    map->count++;
    slot->key = key;
    return &slot->value;
}

void bd_word_maps_free(bd_word_map *maps, size_t count)
{
    for (size_t i = 0; maps && i < count; i++)
        free(maps[i].slots);
    free(maps);
}
