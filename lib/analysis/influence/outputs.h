/* outputs.h: one thread's counts for each output.
 * The most lanes on one vector takes a counter for each output and each vector of the block. These
 * are kept as bit planes, which an output gets as it needs them. If they outgrow the memory, the
 * last outputs are put off until another pass over the block's lanes. */
#ifndef BD_ANALYSIS_INFLUENCE_OUTPUTS_H
#define BD_ANALYSIS_INFLUENCE_OUTPUTS_H

#include "analysis/influence/influence.h"

typedef struct bd_output_counter {
    const bd_kernels *kernels;
    size_t words;
    uint32_t output_count;
    uint32_t begin, end; /* the outputs of this pass */
    size_t planes_held, plane_limit;
    struct bd_output_tally *tallies;
    uint64_t *scratch; /* a mask */
    bd_output_counts *outputs;
} bd_output_counter;

bool bd_output_counter_init(bd_output_counter *counter, uint32_t output_count,
                            const bd_kernels *kernels, size_t words, size_t memory,
                            bd_error *err) BD_MUST_USE;
bool bd_output_counter_add(bd_output_counter *counter, const bd_column *column,
                           bd_error *err) BD_MUST_USE;
/* After each lane has been added. False if they must all be added again, for further outputs. */
bool bd_output_counter_end_pass(bd_output_counter *counter, const bd_evaluator *evaluator);
void bd_output_counter_free(bd_output_counter *counter); /* accepts a zeroed one */

/* Adds counts that were made on other vectors. */
void bd_output_counts_add(bd_output_counts *sums, const bd_output_counts *more,
                          uint32_t output_count);

#endif
