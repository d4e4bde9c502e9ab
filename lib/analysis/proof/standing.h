/* standing.h: what is known of an output against some lanes. */
#ifndef BD_ANALYSIS_PROOF_STANDING_H
#define BD_ANALYSIS_PROOF_STANDING_H

typedef enum bd_standing {
    BD_STANDING_OPEN,
    BD_STANDING_INDEPENDENT, /* by structure or by SAT, never by sampling */
    BD_STANDING_DEPENDS      /* a vector was seen on which it changes */
} bd_standing;

#endif
