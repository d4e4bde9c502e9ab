#include "influence/pair_order.h"

static bool places_init(bd_name_places *list, const bd_names *names, bd_error *err)
{
    list->count = names->count;
    if (!BD_ALLOC(list->name_at, names->count, err) || !BD_ALLOC(list->places, names->count, err) ||
        !BD_ALLOC_ZEROED(list->starts, (size_t)names->count + 1, err))
        return false;
    for (uint32_t i = 0; i < names->count; i++) {
        if (!bd_interner_add(&list->distinct, bd_names_get(names, i), bd_names_length(names, i),
                             &list->name_at[i], err))
            return false;
        list->starts[list->name_at[i]]++;
    }
    for (uint32_t name = 0; name < list->distinct.names.count; name++)
        list->starts[name + 1] += list->starts[name];
    for (uint32_t i = names->count; i--;)
        list->places[--list->starts[list->name_at[i]]] = i;
    return true;
}

static void places_free(bd_name_places *list)
{
    bd_interner_free(&list->distinct);
    free(list->name_at);
    free(list->starts);
    free(list->places);
}

/* The name's first position that is at least `from`, or BD_NOT_FOUND. */
static uint32_t place_from(const bd_name_places *list, uint32_t name, uint32_t from)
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

bool bd_pair_order_init(bd_pair_order *order, const bd_names *outputs, const bd_names *lanes,
                        bd_error *err)
{
    *order = (bd_pair_order){0};
    return places_init(&order->outputs, outputs, err) && places_init(&order->lanes, lanes, err);
}

void bd_pair_order_free(bd_pair_order *order)
{
    places_free(&order->outputs);
    places_free(&order->lanes);
}

bool bd_pair_order_find(const bd_pair_order *order, bd_pair names, bd_pair *pair)
{
    bd_pair next = order->next;
    if (order->outputs.name_at[next.output] == names.output) {
        *pair = (bd_pair){next.output, place_from(&order->lanes, names.lane, next.lane)};
        if (pair->lane != BD_NOT_FOUND)
            return true;
    }
    *pair = (bd_pair){place_from(&order->outputs, names.output, next.output + 1),
                      place_from(&order->lanes, names.lane, 0)};
    return pair->output != BD_NOT_FOUND;
}
