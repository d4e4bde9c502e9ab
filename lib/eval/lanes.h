/* lanes.h: dual evaluation of one vector, with masks across the lanes.
 * Each node has a base value and a handle to its difference. Base values come first, for 64 vectors
 * at once; they then choose each gate's operation on masks, which is often none at all. When the
 * masks outgrow the memory, the lanes are split into partitions that run one after another. */
#ifndef BD_EVAL_LANES_H
#define BD_EVAL_LANES_H

#include "eval/engine.h"
#include "mask/store.h"
#include "question/problem.h"

typedef struct bd_lanes bd_lanes;

typedef struct bd_lanes_params {
    const bd_problem *problem; /* borrowed */
    const bd_kernels *kernels;
    size_t memory; /* for the masks */
    bool intern;
    bd_eval_stats *stats; /* borrowed, to count its work in */
} bd_lanes_params;

bd_lanes *bd_lanes_new(const bd_lanes_params *params, bd_error *err);
/* Borrows the block. */
void bd_lanes_load(bd_lanes *lanes, const bd_vectors *block);
/* The rows last until the next call. */
const bd_row *bd_lanes_rows(bd_lanes *lanes, uint32_t index, bd_error *err);
/* The nanoseconds that a vector takes, from a trial of the block's first. `set_bits` counts its Df.
 */
bool bd_lanes_estimate(bd_lanes *lanes, double *cost, uint64_t *set_bits,
                       bd_error *err) BD_MUST_USE;
/* Between calls it holds the masks of the last partition's seeds and outputs, and no others. */
const bd_store *bd_lanes_store(const bd_lanes *lanes);
void bd_lanes_free(bd_lanes *lanes); /* accepts NULL */

#endif
