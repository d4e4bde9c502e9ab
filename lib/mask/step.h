/* step.h: the instructions of the engines whose masks run across vectors.
 * A step reads up to three rows of a table and writes one. The operations are few, with complements
 * as data, so that their code stays small when it is unrolled for every width of row. */
#ifndef BD_MASK_STEP_H
#define BD_MASK_STEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* X(name, operands, complementable operands as a bit set, formula) */
#define BD_STEP_GATES(X)                                                                           \
    X(AND, 2, 3, (a & b))                                                                          \
    X(XOR, 2, 0, (a ^ b))                                                                          \
    X(XOR3, 3, 0, (a ^ b ^ c))                                                                     \
    X(MAJORITY, 3, 4, (a ^ ((a ^ b) & (a ^ c))))                                                   \
    X(MUX, 3, 4, (b ^ (a & (b ^ c))))                                                              \
    X(AND3, 3, 7, (a & b & c))                                                                     \
    X(AND_OR, 3, 7, (a & (b | c)))                                                                 \
    X(AND_XOR, 3, 3, (a & (b ^ c)))                                                                \
    X(XOR_AND, 3, 6, (a ^ (b & c)))

typedef enum bd_step_op {
#define BD_NAME_GATE(name, operands, complementable, formula) BD_STEP_##name,
    BD_STEP_GATES(BD_NAME_GATE)
#undef BD_NAME_GATE
    /* Appends a ^ b to the hits, unless it is zero. Its result "row" is an output's number. */
    BD_STEP_EMIT
} bd_step_op;

enum { BD_STEP_GATE_KINDS = BD_STEP_EMIT, BD_STEP_OP_BITS = 4, BD_ROW_WIDTHS = 5 };

#define BD_MOST_ROWS (UINT32_C(1) << (32 - BD_STEP_OP_BITS))

typedef struct bd_step {
    uint32_t result;      /* row << BD_STEP_OP_BITS | op; it may be an operand's row */
    uint32_t operands[3]; /* 2 * row + 1 if complemented */
} bd_step;

static inline uint32_t bd_step_result(bd_step_op op, uint32_t row)
{
    return row << BD_STEP_OP_BITS | op;
}

/* The outputs that have changed, each with a row that says on which vectors. */
typedef struct bd_hits {
    uint64_t *masks;
    uint32_t *outputs;
    size_t count;
} bd_hits;

typedef struct bd_step_kernels {
    /* `hits` needs room for every BD_STEP_EMIT. */
    void (*run)(uint64_t *table, const bd_step *steps, size_t count, bd_hits *hits);
    /* Runs one gate, and tells whether its result differs from row `base`. */
    bool (*run_and_compare)(uint64_t *table, const bd_step *step, uint32_t base);
    /* Appends each of `from`, ANDed with `gate`, unless that is zero. `hits` needs room for all. */
    void (*gate_hits)(bd_hits *hits, const bd_hits *from, const uint64_t *gate);
} bd_step_kernels;

#endif
