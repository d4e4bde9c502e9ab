/* row_comparer.h: one thread's comparison of rows, an output on a vector at a time.
 * Each side's row is first gathered in the order of the joint lanes. A thread sees its vectors in
 * ascending order, so it need tell the log only what it has not told it before. */
#ifndef BD_ANALYSIS_COMPARISON_ROW_COMPARER_H
#define BD_ANALYSIS_COMPARISON_ROW_COMPARER_H

#include "analysis/comparison/change_log.h"
#include "analysis/comparison/result_source.h"
#include "analysis/comparison/sparse_bits.h"

typedef struct bd_row_comparer {
    bd_change_log *log;
    const uint32_t *lane_places[BD_SIDES]; /* NULL if the side's lanes are in joint order */
    size_t lane_words;
    bd_sparse_bits df[BD_SIDES];
    bool has_row[BD_SIDES], values[BD_SIDES];
    struct bd_told_word *told;
    size_t told_mask;
} bd_row_comparer;

/* On failure the comparer may still be freed. */
bool bd_row_comparer_init(bd_row_comparer *comparer, bd_change_log *log, const bd_name_match *lanes,
                          uint32_t output_count, bd_error *err) BD_MUST_USE;
void bd_row_comparer_free(bd_row_comparer *comparer); /* accepts a zeroed one */

/* These give a side its row. A side that lacks the output gives none. */
void bd_row_comparer_take(bd_row_comparer *comparer, bd_side_id side, const bd_row *row,
                          uint32_t lane_count);
void bd_row_comparer_take_saved(bd_row_comparer *comparer, bd_side_id side,
                                const bd_result_batch *batch, size_t row);
/* Compares the rows that were given, and forgets them. */
bool bd_row_comparer_settle(bd_row_comparer *comparer, uint32_t output, uint64_t vector,
                            bd_error *err) BD_MUST_USE;

#endif
