/* pairs.h: pair counts while they are being made: one table for all threads, with a list
 * for each lane of the outputs that it has flipped so far. */
#ifndef BD_ANALYSIS_INFLUENCE_PAIRS_H
#define BD_ANALYSIS_INFLUENCE_PAIRS_H

#include "analysis/influence/influence.h"

typedef struct bd_pair_table bd_pair_table;

/* What a thread needs to add to the table. */
typedef struct bd_pair_counter {
    bd_pair_table *table;
    const bd_kernels *kernels;
    size_t words;
    uint32_t *counts; /* by output, for the column in hand; all 0 between calls */
    uint64_t *firsts; /* likewise, but left as they are; NULL if the table keeps none */
} bd_pair_counter;

bd_pair_table *bd_pair_table_new(uint32_t lane_count, uint32_t output_count, bool with_firsts,
                                 bd_error *err);
/* Turns the lists about into `pairs`, emptying the table. */
bool bd_pair_table_finish(bd_pair_table *table, bd_pair_counts *pairs, bd_error *err) BD_MUST_USE;
void bd_pair_table_free(bd_pair_table *table); /* accepts NULL */

bool bd_pair_counter_init(bd_pair_counter *counter, bd_pair_table *table, const bd_kernels *kernels,
                          size_t words, bd_error *err) BD_MUST_USE;
/* `first_vector` is the number of the block's first vector. */
bool bd_pair_counter_add(bd_pair_counter *counter, uint32_t lane, const bd_column *column,
                         uint64_t first_vector, bd_error *err) BD_MUST_USE;
void bd_pair_counter_free(bd_pair_counter *counter); /* accepts a zeroed one */

#endif
