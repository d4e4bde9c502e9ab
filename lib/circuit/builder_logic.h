/* builder_logic.h: the gates that files use, as expressions of a builder's two-input signals. */
#ifndef BD_CIRCUIT_BUILDER_LOGIC_H
#define BD_CIRCUIT_BUILDER_LOGIC_H

#include "circuit/builder.h"

/* A gate's operands. A zeroed list is empty; release `items` with free(). */
typedef struct bd_operands {
    bd_ref *items;
    size_t count, capacity;
} bd_operands;

void bd_operands_add(bd_builder *builder, bd_operands *operands, bd_ref ref);

bd_ref bd_build_and(bd_builder *builder, bd_ref a, bd_ref b);
bd_ref bd_build_or(bd_builder *builder, bd_ref a, bd_ref b);
bd_ref bd_build_xor(bd_builder *builder, bd_ref a, bd_ref b);
bd_ref bd_build_mux(bd_builder *builder, bd_ref select, bd_ref if_0, bd_ref if_1);

typedef enum bd_function {
    BD_FUNCTION_AND, /* these three take any number of operands, and make a balanced tree */
    BD_FUNCTION_OR,
    BD_FUNCTION_XOR,
    BD_FUNCTION_MUX, /* select, value if 0, value if 1 */
    BD_FUNCTION_MAJORITY
} bd_function;

/* Empties `operands`. */
bd_ref bd_build(bd_builder *builder, bd_function function, bd_operands *operands);

/* A look-up table, which gives entry inputs[0] + 2 inputs[1] + 4 inputs[2] ... of `table`. That
 * holds one byte, 0 or 1, for each entry that the first `table_inputs` inputs can reach; all later
 * entries are 0. Empties `inputs`. */
bd_ref bd_build_table(bd_builder *builder, const uint8_t *table, unsigned table_inputs,
                      bd_operands *inputs);

#endif
