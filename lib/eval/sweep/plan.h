/* plan.h: what the threads that sweep one problem share, including the programs made so far. */
#ifndef BD_EVAL_SWEEP_PLAN_H
#define BD_EVAL_SWEEP_PLAN_H

#include <stdatomic.h>

#include "eval/sweep/cones.h"
#include "eval/sweep/stems.h"

/* How a direction is run: by this program, or by events if it has no steps. Never changed. */
typedef struct bd_verdict {
    size_t step_count, emit_count, light_count;
    const uint32_t *light_gates;
    bd_step steps[];
} bd_verdict;

typedef struct bd_plan {
    bd_cells *cells;
    bd_stems *stems;
    bd_row_layout layout;
    /* Two for each member: as far as its stem, and whole. NULL while undecided. */
    _Atomic(const bd_verdict *) *verdicts;
    atomic_size_t verdict_bytes;
    atomic_uint sweeps_started;
} bd_plan;

bd_plan *bd_plan_new(const bd_problem *problem, bd_error *err);
void bd_plan_free(bd_plan *plan); /* accepts NULL */

static inline size_t bd_plan_slot(uint32_t member, bool whole)
{
    return 2 * (size_t)member + whole;
}

static inline const bd_verdict *bd_plan_verdict(const bd_plan *plan, size_t slot)
{
    return atomic_load_explicit(&plan->verdicts[slot], memory_order_acquire);
}

/* The steps that can still be kept if programs may take `budget` bytes. */
size_t bd_plan_room(const bd_plan *plan, size_t budget);
/* Decides a slot, unless another thread has. `walk` has just made the program. */
bool bd_plan_keep_program(bd_plan *plan, size_t slot, const bd_program *program,
                          const bd_walk *walk, bd_error *err) BD_MUST_USE;
void bd_plan_keep_events(bd_plan *plan, size_t slot);

#endif
