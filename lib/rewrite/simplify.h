/* simplify.h: the schedule of free and guarded rounds that is called 'simplify'. */
#ifndef BD_REWRITE_SIMPLIFY_H
#define BD_REWRITE_SIMPLIFY_H

#include "rewrite/machine.h"

/* a&b1 | a&b2 | ... gives up one term to each guarded round, so running on would be quadratic. */
enum { BD_MOST_GUARDED_ROUNDS = 8 };

typedef struct bd_live_size {
    uint32_t gates, ands;
} bd_live_size;

bd_live_size bd_machine_live_size(const bd_machine *machine);

/* A free round, then a guarded and a free one for as long as a guarded rule applies, up to the cap.
 * If it converged, running it again would append no node. */
bool bd_simplify(bd_machine *machine, bool *converged, bd_error *err) BD_MUST_USE;

#endif
