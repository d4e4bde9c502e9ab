/* miter_cycles.h: how a question about a few cycles stands for any number of them.
 * Its last cycle stands for all later ones too: its pins and outputs stay, a lane that flips in it
 * alone comes anew in each, and any other flip in it is held, and must be in the cycle before too.
 */
#ifndef BD_ANALYSIS_PROOF_MITER_CYCLES_H
#define BD_ANALYSIS_PROOF_MITER_CYCLES_H

#include "question/question.h"
#include "question/request.h"

/* The cycles to resolve a request for: all that it names, and then two that it does not. */
uint32_t bd_miter_cycles(const bd_request *request);

typedef struct bd_lane_span {
    uint32_t start; /* the cycle in which it first flips */
    bool lasts;     /* it flips in another too */
} bd_lane_span;

bd_lane_span bd_lane_span_of(const bd_question *question, uint32_t lane);

/* Refuses a lane for which the last cycle cannot stand for the later ones. */
bool bd_miter_check_lanes(const bd_question *question, bd_error *err) BD_MUST_USE;

#endif
