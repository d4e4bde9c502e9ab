/* random_claim.h: seeded questions that are small enough to answer by trying everything, and those
 * answers, which come from the reference engine alone. */
#ifndef BD_ANALYSIS_PROOF_TESTS_RANDOM_CLAIM_H
#define BD_ANALYSIS_PROOF_TESTS_RANDOM_CLAIM_H

#include "base/random.h"
#include "question/question.h"

enum { BD_CLAIM_MOST_LANES = 8, BD_CLAIM_MOST_OUTPUTS = 32 };

/* Has pins, and lanes that overlap, repeat, flip several nodes of any kind, and are held or not.
 * Seeds are pinned only if `may_pin_seeds`. */
bd_question *bd_random_claim(bd_random *random, const bd_netlist *netlist, uint32_t cycles,
                             bool may_pin_seeds);

/* For each set of lanes, as a bit mask, the outputs that it changes on any vector. */
typedef struct bd_truth {
    uint32_t changed[1 << BD_CLAIM_MOST_LANES];
} bd_truth;

bd_truth bd_enumerate(const bd_question *question);
/* Whether no set of lanes, or no lane alone, changes anything. */
bool bd_truth_is_independent(const bd_truth *truth, uint32_t lane_count, bool single);

#endif
