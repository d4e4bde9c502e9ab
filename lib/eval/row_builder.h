/* row_builder.h: assembles the rows of one vector from pieces that come in ascending lane order.
 * Each row is a list of lanes until words are smaller, so memory follows the set bits. */
#ifndef BD_EVAL_ROW_BUILDER_H
#define BD_EVAL_ROW_BUILDER_H

#include "eval/engine.h"

typedef struct bd_row_builder {
    bd_row *rows;
    struct bd_row_storage *storage;
    uint32_t output_count, lane_count;
} bd_row_builder;

bool bd_row_builder_init(bd_row_builder *builder, uint32_t output_count, uint32_t lane_count,
                         bd_error *err) BD_MUST_USE;
/* Makes every Df zero. */
void bd_row_builder_clear(bd_row_builder *builder);
/* Sets lane first_lane + lanes[i] for each i. */
bool bd_row_builder_add_lanes(bd_row_builder *builder, uint32_t output, uint32_t first_lane,
                              const uint32_t *lanes, size_t count, bd_error *err) BD_MUST_USE;
/* Sets the lanes from first_lane, a multiple of 64, on. Words past the last lane are ignored. */
bool bd_row_builder_add_words(bd_row_builder *builder, uint32_t output, uint32_t first_lane,
                              const uint64_t *words, size_t count, bd_error *err) BD_MUST_USE;
void bd_row_builder_free(bd_row_builder *builder); /* accepts a zeroed one */

#endif
