/* checked_rewrite.h: a run of the rewriter together with the findings of all five validators. */
#ifndef BD_ANALYSIS_CHECKED_REWRITE_H
#define BD_ANALYSIS_CHECKED_REWRITE_H

#include "circuit/netlist.h"
#include "eval/stats.h"
#include "rewrite/rewrite.h"

typedef struct bd_checked_rewrite_params {
    bd_rewrite_params rewrite;
    bool live_only;   /* drop the dead nodes; a ledger that fails V1 to V4 is kept whole */
    bd_tuning tuning; /* for EQ */
} bd_checked_rewrite_params;

typedef struct bd_checked_rewrite {
    bd_rewritten ledger;
    bd_netlist *circuit; /* what EQ tested; it has only its names if V1 to V4 found a fault */
    bool state_is_cut;
    bd_validation validations[BD_VALIDATOR_COUNT];
    bd_eval_stats stats;
} bd_checked_rewrite;

/* A failed validator is no failure here. `checked` may be freed in any case. */
bool bd_rewrite_and_check(const bd_netlist *source, const bd_checked_rewrite_params *params,
                          bd_checked_rewrite *checked, bd_error *err) BD_MUST_USE;
/* The second half of that, on a `checked` that is zeroed but for its ledger. */
bool bd_check_rewritten(const bd_netlist *source, const bd_checked_rewrite_params *params,
                        bd_checked_rewrite *checked, bd_error *err) BD_MUST_USE;
void bd_checked_rewrite_free(bd_checked_rewrite *checked); /* accepts a zeroed one */

#endif
