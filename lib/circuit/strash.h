/* strash.h: builds a graph in which no gate is trivial and no two are alike.
 * The one constructor orders the operands, folds the trivial cases, sees an XOR in three ANDs, and
 * then consults a hash table. */
#ifndef BD_CIRCUIT_STRASH_H
#define BD_CIRCUIT_STRASH_H

#include "circuit/graph.h"

typedef struct bd_strash {
    bd_graph graph;
    /* Each reference is a home for one gate, or holds 0. A gate takes the first free home of its
     * operands, in memory that was just used; only the rest go to the table and miss the cache. */
    uint32_t *homes;
    size_t home_capacity;
    struct bd_strash_slot *slots;
    size_t slot_count, slots_used;
} bd_strash;

bool bd_strash_init(bd_strash *strash, size_t input_count, size_t expected_gates,
                    bd_error *err) BD_MUST_USE;
bool bd_strash_gate(bd_strash *strash, bd_op op, bd_ref a, bd_ref b, bd_ref *result,
                    bd_error *err) BD_MUST_USE;
/* Moves the graph out, without the gates that its outputs do not use, and frees the rest. */
void bd_strash_finish(bd_strash *strash, bd_graph *graph);
void bd_strash_free(bd_strash *strash); /* accepts a zeroed or finished one */

#endif
