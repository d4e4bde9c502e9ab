/* cones.h: turns a direction's fan-out cone into a straight program.
 * The program carries flipped values, not differences, so a gate is one step with no test, and the
 * differences are recovered at the outputs. It wins where most of a cone changes. */
#ifndef BD_EVAL_SWEEP_CONES_H
#define BD_EVAL_SWEEP_CONES_H

#include "eval/sweep/walk.h"

/* It suits every table of the same layout, whichever walk made it. */
typedef struct bd_program {
    bd_step *steps;
    size_t count, capacity;
    size_t emit_count;
} bd_program;

/* Overwrites `program`. If it would have more than `most_steps`, it is left empty. After a failure
 * the walk is fit only to be freed. */
bool bd_cones_plan(bd_walk *walk, bd_direction direction, size_t most_steps, bd_program *program,
                   bd_error *err) BD_MUST_USE;

#endif
