/* reference.h: Df by its definition, one plain evaluation for x and one for each lane.
 * It steps the netlist as it was read, and shares no lowering, mask or kernel with the other
 * engines, so that it can be their judge. */
#ifndef BD_EVAL_REFERENCE_H
#define BD_EVAL_REFERENCE_H

#include "eval/engine.h"

typedef struct bd_reference bd_reference;

/* Borrows both; it counts its work in `stats`. */
bd_reference *bd_reference_new(const bd_question *question, bd_eval_stats *stats, bd_error *err);
const bd_row *bd_reference_rows(bd_reference *reference, const bd_vectors *block, uint32_t index,
                                bd_error *err);
void bd_reference_free(bd_reference *reference); /* accepts NULL */

#endif
