/* key_sort.h: sorts the keys of a tier in linear time, be they three or a million. */
#ifndef BD_REWRITE_KEY_SORT_H
#define BD_REWRITE_KEY_SORT_H

#include "rewrite/ledger.h"

typedef struct bd_tagged_key {
    bd_ledger_key key;
    uint32_t origin;
} bd_tagged_key;

/* `spare` is as long as `items`. Returns whichever of the two holds the result. */
const bd_tagged_key *bd_sort_keys(bd_tagged_key *items, bd_tagged_key *spare, size_t count);

#endif
