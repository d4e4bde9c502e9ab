/* trial.h: both copies of a slice, simulated on 64 patterns at once with every inner value kept.
 * A pattern is a vector and a set of lanes. An input that two of those lanes flip is flipped back.
 */
#ifndef BD_ANALYSIS_PROOF_TRIAL_H
#define BD_ANALYSIS_PROOF_TRIAL_H

#include "analysis/proof/slice.h"
#include "base/bits.h"

typedef struct bd_trial {
    const bd_slice *slice;
    /* The caller sets these: a word for each input, where pins override it, and for each lane. */
    uint64_t *inputs, *lanes;
    uint64_t *plain, *flipped; /* a word for each node */
} bd_trial;

/* All words start as 0. */
bool bd_trial_init(bd_trial *trial, const bd_slice *slice, bd_error *err) BD_MUST_USE;
void bd_trial_run(bd_trial *trial);
void bd_trial_free(bd_trial *trial); /* accepts a zeroed one */

/* The patterns on which the copies disagree. */
static inline uint64_t bd_trial_difference(const bd_trial *trial, uint32_t node)
{
    return trial->plain[node] ^ trial->flipped[node];
}

static inline uint64_t bd_trial_output_difference(const bd_trial *trial, uint32_t output)
{
    return bd_trial_difference(trial, bd_ref_node(trial->slice->graph.outputs[output]));
}

#endif
