/* name_places.h: a list of names, with the positions that each distinct one has.
 * A result that leaves some signals out still says which of several namesakes it means: the first
 * that comes after the one before. */
#ifndef BD_BASE_NAME_PLACES_H
#define BD_BASE_NAME_PLACES_H

#include "base/interner.h"

typedef struct bd_name_places {
    bd_interner distinct;
    uint32_t *name_at; /* by position: the name's number in `distinct` */
    uint32_t *starts;  /* name n is at places[starts[n]] up to places[starts[n + 1]], ascending */
    uint32_t *places;
    uint32_t count;
} bd_name_places;

/* On failure the list may still be freed. */
bool bd_name_places_init(bd_name_places *list, const bd_names *names, bd_error *err) BD_MUST_USE;
void bd_name_places_free(bd_name_places *list); /* accepts a zeroed one */

/* The first position of name number `name` that is at least `from`, or BD_NOT_FOUND. */
uint32_t bd_name_places_from(const bd_name_places *list, uint32_t name, uint32_t from);

static inline bool bd_name_places_repeat(const bd_name_places *list)
{
    return list->distinct.names.count < list->count;
}

#endif
