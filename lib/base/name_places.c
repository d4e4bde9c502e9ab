#include "base/name_places.h"

bool bd_name_places_init(bd_name_places *list, const bd_names *names, bd_error *err)
{
    *list = (bd_name_places){.count = names->count};
    if (!BD_ALLOC(list->name_at, names->count, err) || !BD_ALLOC(list->places, names->count, err) ||
        !BD_ALLOC_ZEROED(list->starts, (size_t)names->count + 1, err) ||
        !bd_interner_add_all(&list->distinct, names, list->name_at, err))
        return false;
    for (uint32_t i = 0; i < names->count; i++)
        list->starts[list->name_at[i]]++;
    for (uint32_t name = 0; name < list->distinct.names.count; name++)
        list->starts[name + 1] += list->starts[name];
    for (uint32_t i = names->count; i--;)
        list->places[--list->starts[list->name_at[i]]] = i;
    return true;
}

void bd_name_places_free(bd_name_places *list)
{
    bd_interner_free(&list->distinct);
    free(list->name_at);
    free(list->starts);
    free(list->places);
}

uint32_t bd_name_places_from(const bd_name_places *list, uint32_t name, uint32_t from)
{
    uint32_t low = list->starts[name], end = list->starts[name + 1], high = end;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (list->places[middle] < from)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end ? list->places[low] : BD_NOT_FOUND;
}
