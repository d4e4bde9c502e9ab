#include "eval/tests/shaped_netlists.h"

static bd_ref add_gate(bd_random *random, bd_graph *graph, bd_ref a, bd_ref b)
{
    bd_op op = bd_random_below(random, 2) ? BD_OP_AND : BD_OP_XOR;
    return bd_test_gate(graph, op, a + bd_random_below(random, 2), b);
}

bd_netlist *bd_funnel_netlist(uint64_t seed)
{
    enum { INPUTS = 120, WIDE = 60, SIDES = 24 };
    bd_random random = {seed};
    bd_netlist *netlist =
        bd_random_netlist(&random, (bd_netlist_shape){INPUTS, 0, 0, SIDES + WIDE});
    bd_graph *graph = &netlist->graph;
    bd_ref pool[INPUTS];
    for (uint32_t i = 0; i < INPUTS; i++)
        pool[i] = bd_graph_input(i);
    for (uint32_t left = INPUTS; left > 2; left--) {
        uint32_t into = seed % 4 ? bd_random_below(&random, left - 1) : 0;
        pool[into] = add_gate(&random, graph, pool[into], pool[left - 1]);
    }
    for (uint32_t o = 0; o < WIDE; o++)
        graph->outputs[SIDES + o] = pool[1] = add_gate(&random, graph, pool[0], pool[1]);
    for (uint32_t o = 0, nodes = graph->node_count; o < SIDES; o++)
        graph->outputs[o] = add_gate(&random, graph, bd_ref_to(bd_random_below(&random, nodes)),
                                     bd_ref_to(bd_random_below(&random, nodes)));
    return netlist;
}

enum { WIDTH = 24, LAYERS = 24 };

static void mix(bd_random *random, bd_graph *graph, bd_ref *layer)
{
    for (uint32_t n = 0; n < WIDTH * LAYERS; n++) {
        bd_ref other = add_gate(random, graph, layer[(n + 1) % WIDTH], layer[(n + 7) % WIDTH]);
        layer[n % WIDTH] = bd_test_gate(graph, BD_OP_XOR, layer[n % WIDTH], other);
    }
}

bd_netlist *bd_mixer_netlist(uint64_t seed)
{
    bd_random random = {seed};
    bd_netlist *netlist = bd_random_netlist(&random, (bd_netlist_shape){WIDTH, 0, 0, 2 * WIDTH});
    bd_graph *graph = &netlist->graph;
    bd_ref layer[WIDTH];
    for (uint32_t i = 0; i < WIDTH; i++)
        layer[i] = bd_graph_input(i);
    mix(&random, graph, layer);
    for (uint32_t i = 1; seed % 3 == 0 && i < WIDTH; i++)
        layer[0] = add_gate(&random, graph, layer[0], layer[i]);
    for (uint32_t o = 0; o < graph->output_count; o++)
        graph->outputs[o] = seed % 3 ? layer[o % WIDTH] : layer[0];
    return netlist;
}

bd_netlist *bd_paired_mixer_netlist(uint64_t seed)
{
    bd_random random = {seed};
    bd_netlist *netlist = bd_random_netlist(&random, (bd_netlist_shape){2 * WIDTH, 0, 0, WIDTH});
    bd_graph *graph = &netlist->graph;
    bd_ref layer[WIDTH];
    for (uint32_t i = 0; i < WIDTH; i++) {
        layer[i] = add_gate(&random, graph, bd_graph_input(2 * i), bd_graph_input(2 * i + 1));
        if (i > WIDTH / 2)
            layer[i] = add_gate(&random, graph, layer[i], layer[i - 1]);
    }
    mix(&random, graph, layer);
    for (uint32_t o = 0; o < WIDTH; o++)
        graph->outputs[o] = layer[o];
    return netlist;
}

bd_netlist *bd_parity_netlist(uint32_t length, uint32_t outputs)
{
    bd_random random = {length};
    bd_netlist *netlist =
        bd_random_netlist(&random, (bd_netlist_shape){length + outputs, 0, 0, outputs});
    bd_graph *graph = &netlist->graph;
    bd_ref parity = bd_graph_input(0);
    for (uint32_t i = 1; i < length; i++)
        parity = bd_test_gate(graph, BD_OP_XOR, parity, bd_graph_input(i));
    for (uint32_t o = 0; o < outputs; o++)
        graph->outputs[o] = bd_test_gate(graph, BD_OP_AND, parity, bd_graph_input(length + o));
    return netlist;
}
