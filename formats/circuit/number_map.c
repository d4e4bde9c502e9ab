#include "circuit/number_map.h"

#include <string.h>

enum { LEAST_DENSE = 256, DENSE_PER_ENTRY = 16 };

bd_ref bd_number_map_get(const bd_number_map *map, uint64_t number)
{
    if (number < map->dense_capacity)
        return map->dense[number];
    uint32_t place = bd_interner_find(&map->sparse_numbers, (const char *)&number, sizeof number);
    return place == BD_NOT_FOUND ? BD_FALSE : map->sparse[place];
}

/* Each growth at least doubles the array, so it happens a few times only. */
static bool grow_dense(bd_number_map *map, size_t needed, bd_error *err)
{
    size_t old = map->dense_capacity;
    if (!BD_RESERVE(map->dense, map->dense_capacity, needed, err))
        return false;
    memset(map->dense + old, 0, (map->dense_capacity - old) * sizeof *map->dense);
    for (uint32_t place = 0; place < map->sparse_numbers.names.count; place++) {
        uint64_t number;
        memcpy(&number, bd_names_get(&map->sparse_numbers.names, place), sizeof number);
        if (number < map->dense_capacity)
            map->dense[number] = map->sparse[place];
    }
    return true;
}

bool bd_number_map_put(bd_number_map *map, uint64_t number, bd_ref ref, bd_error *err)
{
    map->count++;
    if (number >= map->dense_capacity &&
        number < LEAST_DENSE + DENSE_PER_ENTRY * (uint64_t)map->count &&
        !grow_dense(map, (size_t)number + 1, err))
        return false;
    if (number < map->dense_capacity) {
        map->dense[number] = ref;
        return true;
    }
    uint32_t place;
    if (!bd_interner_add(&map->sparse_numbers, (const char *)&number, sizeof number, &place, err) ||
        !BD_RESERVE(map->sparse, map->sparse_capacity, place + 1, err))
        return false;
    map->sparse[place] = ref;
    return true;
}

void bd_number_map_free(bd_number_map *map)
{
    free(map->dense);
    free(map->sparse);
    bd_interner_free(&map->sparse_numbers);
    *map = (bd_number_map){0};
}
