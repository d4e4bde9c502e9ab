/* circuit_ops.h: the ops of a ledger that holds a circuit, and the keys that they are stored by.
 * NOT is a bit of a reference and never a node. */
#ifndef BD_REWRITE_CIRCUIT_OPS_H
#define BD_REWRITE_CIRCUIT_OPS_H

#include "rewrite/ledger.h"

/* New ids follow this order, so changing it changes every dump. */
enum {
    BD_LEDGER_XOR = BD_LEDGER_FIRST_OP,
    BD_LEDGER_AND,
    BD_LEDGER_D,  /* the difference of the operand by the round's input */
    BD_LEDGER_C0, /* the operand with that input at 0 */
    BD_LEDGER_C1, /* and at 1 */
    BD_CIRCUIT_OP_COUNT
};

extern const bd_ledger_op bd_circuit_ops[BD_CIRCUIT_OP_COUNT];

/* Orders the operands of AND and XOR. Complements move out of XOR and the cofactors into the
 * returned sign, and vanish under D. */
bool bd_circuit_normalize(bd_triple *triple);

#endif
