/* lanes.h: one thread's counts for each lane, which need no record of pairs. */
#ifndef BD_ANALYSIS_INFLUENCE_LANES_H
#define BD_ANALYSIS_INFLUENCE_LANES_H

#include "analysis/influence/influence.h"

typedef struct bd_lane_counter {
    const bd_kernels *kernels;
    size_t words;
    bool *is_next;  /* by output */
    uint64_t *seen; /* two masks: vectors on which a port changes, and on which a next state does */
    bd_lane_counts *lanes;
} bd_lane_counter;

bool bd_lane_counter_init(bd_lane_counter *counter, const bd_question *question,
                          const bd_kernels *kernels, size_t words, bd_error *err) BD_MUST_USE;
/* The column must not be empty. `first_vector` is the number of the block's first vector. */
void bd_lane_counter_add(bd_lane_counter *counter, uint32_t lane, const bd_column *column,
                         uint64_t first_vector);
void bd_lane_counter_free(bd_lane_counter *counter); /* accepts a zeroed one */

/* Adds counts that were made on other vectors. */
void bd_lane_counts_add(bd_lane_counts *sums, const bd_lane_counts *more, uint32_t lane_count);

#endif
