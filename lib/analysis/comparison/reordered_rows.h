/* reordered_rows.h: OLD's exhaustive rows, in the order of NEW's exhaustive vectors.
 * The orders differ once ports have moved, come or gone, and then OLD must be held in memory. An
 * input that only OLD has takes 0, and one that only NEW has makes OLD's vectors repeat. */
#ifndef BD_ANALYSIS_COMPARISON_REORDERED_ROWS_H
#define BD_ANALYSIS_COMPARISON_REORDERED_ROWS_H

#include "analysis/comparison/comparison.h"

typedef struct bd_reordered_rows {
    bd_result_source source;
    uint32_t output_count;
    uint64_t given, total;
    /* For each bit of a vector's number in NEW, what it adds to the number in OLD. */
    uint64_t weights[64];
    bd_result_batch *batches; /* all but the last hold as many vectors as they can */
    size_t batch_count, batch_capacity;
} bd_reordered_rows;

/* If the sides need it, reads all of OLD's rows and makes `rows` their source for the rest of the
 * run. `rows` is freed even after a failure. */
bool bd_reorder_rows(bd_reordered_rows *rows, bd_comparison *comparison, bd_error *err) BD_MUST_USE;
void bd_reordered_rows_free(bd_reordered_rows *rows);

#endif
