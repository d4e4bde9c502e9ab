/* random_netlist.h: seeded circuits for property tests, rich in the awkward cases: constant, equal
 * and repeated gates, XORs and multiplexers spelt as ANDs, dead logic, and outputs that are inputs.
 */
#ifndef BD_CIRCUIT_TESTS_RANDOM_NETLIST_H
#define BD_CIRCUIT_TESTS_RANDOM_NETLIST_H

#include "base/random.h"
#include "circuit/netlist.h"

typedef struct bd_netlist_shape {
    uint32_t inputs, states, gates, outputs;
} bd_netlist_shape;

/* Signals are x[0].., q[0].. and y[0].., and each gate is a numbered net. State starts at 0, at 1
 * or unknown. There may be a few more gates than asked for. Aborts if memory runs out. */
bd_netlist *bd_random_netlist(bd_random *random, bd_netlist_shape shape);

/* Adds the gate as it is, unfolded. Aborts if memory runs out. */
bd_ref bd_test_gate(bd_graph *graph, bd_op op, bd_ref a, bd_ref b);

#endif
