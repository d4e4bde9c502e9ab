/* column_table.h: turns the rows of a block into columns.
 * It keeps a mask for each pair of lane and output that is set on any of its vectors. */
#ifndef BD_EVAL_COLUMN_TABLE_H
#define BD_EVAL_COLUMN_TABLE_H

#include "eval/engine.h"

typedef struct bd_column_table bd_column_table;

/* Its columns have masks of `words` words. */
bd_column_table *bd_column_table_new(uint32_t output_count, uint32_t lane_count, size_t words,
                                     bd_error *err);
/* About what it takes for so many pairs, in a block of `count` vectors. */
uint64_t bd_column_table_bytes(uint64_t pairs, uint32_t count);
/* Empties it, for a block of `count` vectors. */
bool bd_column_table_reset(bd_column_table *table, uint32_t count, bd_error *err) BD_MUST_USE;
bool bd_column_table_add(bd_column_table *table, uint32_t index, const bd_row *rows,
                         bd_error *err) BD_MUST_USE;
void bd_column_table_values(const bd_column_table *table, uint32_t output, uint64_t *mask);
bool bd_column_table_column(bd_column_table *table, uint32_t lane, bd_column *column,
                            bd_error *err) BD_MUST_USE;
void bd_column_table_free(bd_column_table *table); /* accepts NULL */

#endif
