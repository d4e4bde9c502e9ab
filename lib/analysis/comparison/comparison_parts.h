/* comparison_parts.h: the ways to run a comparison, and what they share.
 * Each way fills the report's pairs and values, and sets vector_count. */
#ifndef BD_ANALYSIS_COMPARISON_COMPARISON_PARTS_H
#define BD_ANALYSIS_COMPARISON_COMPARISON_PARTS_H

#include "analysis/comparison/comparison.h"
#include "base/ring.h"

/* Two circuits, a lane at a time. */
bool bd_compare_columns(bd_comparison *comparison, const bd_compare_params *params,
                        bd_error *err) BD_MUST_USE;
/* Saved rows against a circuit or other saved rows, a vector at a time. Tallies the vectors. */
bool bd_compare_rows(bd_comparison *comparison, const bd_compare_params *params,
                     bd_vector_tally *tally, bd_error *err) BD_MUST_USE;
/* Saved counts against anything, which is counted first. */
bool bd_compare_counts(bd_comparison *comparison, const bd_compare_params *params,
                       bd_error *err) BD_MUST_USE;

/* The threads of one way to compare. `init` gets a zeroed worker, and `release` follows it even
 * after a failure. */
typedef struct bd_comparer_kind {
    size_t size;
    bool (*init)(void *worker, void *run, bd_error *err);
    bd_ring_job job;
    void (*release)(void *worker);
} bd_comparer_kind;

bool bd_run_comparers(bd_comparison *comparison, const bd_comparer_kind *kind, void *run,
                      unsigned count, bd_error *err) BD_MUST_USE;

/* Counts the pairs of a side of saved rows. Their lanes come in no order. `counted` must be freed
 * even after a failure. */
bool bd_count_rows(const bd_side *side, const bd_compare_params *params, bd_influence *counted,
                   bd_vector_tally *tally, bd_error *err) BD_MUST_USE;

/* For two saved results: all that their heads can tell. */
bool bd_check_same_question(const bd_comparison *comparison, bd_error *err) BD_MUST_USE;
/* Fails, saying in what the two saved results differ. */
bool bd_fail_different_questions(const bd_comparison *comparison, bd_error *err, const char *format,
                                 ...) BD_PRINTF(3);

static inline bool bd_tap_vectors(const bd_vector_tap *tap, const bd_vectors *block, bd_error *err)
{
    return !tap || !block->count || tap->see(tap->context, block, err);
}

#endif
