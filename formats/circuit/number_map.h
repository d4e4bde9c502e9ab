/* number_map.h: what a file's numbered wires stand for. A zeroed map is empty.
 * Numbers are usually dense, and then index an array. The array grows only in proportion to the
 * entries, and numbers beyond it are hashed, so a huge one costs no more than a small one. */
#ifndef BD_CIRCUIT_NUMBER_MAP_H
#define BD_CIRCUIT_NUMBER_MAP_H

#include "base/interner.h"
#include "circuit/graph.h"

typedef struct bd_number_map {
    bd_ref *dense, *sparse; /* by number; by the number's place in `sparse_numbers` */
    size_t dense_capacity, sparse_capacity, count;
    bd_interner sparse_numbers; /* as raw bytes, which it compares by length */
} bd_number_map;

/* BD_FALSE if there is none. */
bd_ref bd_number_map_get(const bd_number_map *map, uint64_t number);
/* The number must be new, and `ref` not BD_FALSE. */
bool bd_number_map_put(bd_number_map *map, uint64_t number, bd_ref ref, bd_error *err) BD_MUST_USE;
void bd_number_map_free(bd_number_map *map); /* leaves it empty */

#endif
