/* runs.h: buses cut at their gaps, so that each piece can be shown as one number.
 * The signals are put in an order of their own: run by run, least significant first. */
#ifndef BD_CIRCUIT_RUNS_H
#define BD_CIRCUIT_RUNS_H

#include "base/names.h"

typedef struct bd_runs {
    uint32_t count;
    uint32_t *signals; /* positions in the list of names */
    uint32_t *starts;  /* run k is signals[starts[k]] up to signals[starts[k + 1]] */
    bd_names slices;   /* "key[31:0]@2" */
    bd_names labels;   /* the same, but "key@2" for a whole bus that counts from 0 */
} bd_runs;

/* `timed` is as for bd_name_split. On failure `runs` may still be freed. */
bool bd_runs_init(bd_runs *runs, const bd_names *names, bool timed, bd_error *err) BD_MUST_USE;
void bd_runs_free(bd_runs *runs); /* accepts a zeroed one */

static inline uint32_t bd_runs_width(const bd_runs *runs, uint32_t run)
{
    return runs->starts[run + 1] - runs->starts[run];
}

#endif
