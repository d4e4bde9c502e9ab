/* scout.h: shows by simulation that pairs depend, which is far cheaper than SAT while it works.
 * A vector that has settled one pair often has neighbours that settle others, so such vectors are
 * kept as leads and varied. The scout times itself, and rests when the solver would be quicker. */
#ifndef BD_ANALYSIS_PROOF_SCOUT_H
#define BD_ANALYSIS_PROOF_SCOUT_H

#include "analysis/proof/pairs.h"
#include "analysis/proof/sampler.h"
#include "analysis/proof/stats.h"

typedef struct bd_scout {
    bd_pairs *pairs;
    bd_deadline *deadline;
    bd_proof_stats *stats;
    bd_sampler sampler;
    bd_vectors leads;
    uint32_t *places; /* for each output, 1 + its index in the column at hand, or 0 */
    double credit;    /* seconds that it may still spend on leads */
} bd_scout;

/* `scout` has its first three fields set and is otherwise zeroed. On failure it may be freed. */
bool bd_scout_init(bd_scout *scout, const bd_question *question, bd_engine *engine, uint64_t seed,
                   bd_error *err) BD_MUST_USE;
/* Tries random vectors, and leads from them, for as long as that pays. */
bool bd_scout_roam(bd_scout *scout, bd_error *err) BD_MUST_USE;
/* Follows up the first vector of `found`, on which the solver spent `seconds`. */
bool bd_scout_follow(bd_scout *scout, const bd_vectors *found, double seconds,
                     bd_error *err) BD_MUST_USE;
void bd_scout_free(bd_scout *scout);

#endif
