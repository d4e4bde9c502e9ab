/* claim.h: the questions that make a sound claim of independence. */
#ifndef BD_ANALYSIS_PROOF_CLAIM_H
#define BD_ANALYSIS_PROOF_CLAIM_H

#include "question/question.h"

typedef enum bd_claim {
    BD_CLAIM_COMBINED, /* no set of lanes changes an output; two flips of one node cancel */
    BD_CLAIM_SINGLE,   /* no lane does so alone */
    BD_CLAIM_PAIRS     /* the same, decided for each lane against each output */
} bd_claim;

/* Refuses what would be proved for the wrong reason: no lanes, no outputs, a lane that flips a
 * clock while cycles are unrolled, and in a combined claim a lane that flips a pinned input. */
bool bd_claim_check(const bd_question *question, bd_claim claim, bd_error *err) BD_MUST_USE;

/* For each node of the netlist's graph up to its last input, its bd_pin in cycle 0. State with an
 * initial value counts as free. The caller frees the array; NULL on failure. */
uint8_t *bd_first_pins(const bd_question *question, bd_error *err);

#endif
