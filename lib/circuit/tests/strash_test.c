/* That lowering keeps the function is tested with the engines; this is what it saves. */
#include "base/tests/check.h"
#include "circuit/strash.h"

static bd_ref gate(bd_strash *strash, bd_op op, bd_ref a, bd_ref b)
{
    bd_error err;
    bd_ref result;
    BD_CHECK_OK(bd_strash_gate(strash, op, a, b, &result, &err), err);
    return result;
}

int main(void)
{
    bd_error err;
    bd_strash s;
    BD_CHECK_OK(bd_strash_init(&s, 2, 0, &err), err);
    bd_ref a = bd_graph_input(0), b = bd_graph_input(1);
    BD_CHECK(gate(&s, BD_OP_AND, a, BD_TRUE) == a && gate(&s, BD_OP_AND, a, a) == a);
    BD_CHECK(gate(&s, BD_OP_AND, a, BD_FALSE) == BD_FALSE);
    BD_CHECK(gate(&s, BD_OP_AND, a, bd_not(a)) == BD_FALSE);
    BD_CHECK(gate(&s, BD_OP_XOR, a, BD_TRUE) == bd_not(a));
    BD_CHECK(gate(&s, BD_OP_XOR, a, bd_not(a)) == BD_TRUE);
    BD_CHECK(bd_graph_gate_count(&s.graph) == 0);

    bd_ref both = gate(&s, BD_OP_AND, a, b), neither = gate(&s, BD_OP_AND, bd_not(b), bd_not(a));
    bd_ref one = gate(&s, BD_OP_AND, bd_not(both), bd_not(neither)), chain = both;
    for (unsigned i = 0; i < 200; i++)
        chain = gate(&s, BD_OP_XOR, chain, a);
    BD_CHECK(both == gate(&s, BD_OP_AND, b, a) && one == bd_not(gate(&s, BD_OP_XOR, b, bd_not(a))));

    bd_graph graph;
    BD_CHECK_OK(bd_graph_add_output(&s.graph, one, &err), err);
    bd_strash_finish(&s, &graph);
    BD_CHECK_OK(bd_graph_check(&graph, &err), err);
    BD_CHECK(bd_graph_gate_count(&graph) == 1 && graph.nodes[3].op == BD_OP_XOR);
    bd_graph_free(&graph);
    return 0;
}
