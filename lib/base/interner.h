/* interner.h: distinct strings, numbered in order of first sight. A zeroed one is empty. */
#ifndef BD_BASE_INTERNER_H
#define BD_BASE_INTERNER_H

#include "base/names.h"

#define BD_NOT_FOUND UINT32_MAX

typedef struct bd_interner {
    bd_names names; /* by number */
    struct bd_interner_slot *slots;
    size_t slot_count;
} bd_interner;

/* Sets `number`; the string is new if names.count grew. */
bool bd_interner_add(bd_interner *interner, const char *bytes, size_t length, uint32_t *number,
                     bd_error *err) BD_MUST_USE;
/* The same for each of `names`, and faster. */
bool bd_interner_add_all(bd_interner *interner, const bd_names *names, uint32_t *numbers,
                         bd_error *err) BD_MUST_USE;
uint32_t bd_interner_find(const bd_interner *interner, const char *bytes, size_t length);
void bd_interner_free(bd_interner *interner); /* leaves it empty */

#endif
