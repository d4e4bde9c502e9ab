#include "circuit/tests/random_netlist.h"

#include "base/tests/check.h"

/* Half of the picks are recent nodes, which makes circuits deep and reconvergent. */
static bd_ref pick(bd_random *random, const bd_graph *graph)
{
    uint32_t reach = bd_random_below(random, 2) ? graph->node_count : BD_MIN(graph->node_count, 8);
    uint32_t node = graph->node_count - 1 - bd_random_below(random, reach);
    return bd_ref_to(node) + bd_random_below(random, 2);
}

bd_ref bd_test_gate(bd_graph *graph, bd_op op, bd_ref a, bd_ref b)
{
    bd_error err;
    bd_ref result;
    BD_CHECK_OK(bd_graph_add_gate(graph, op, a, b, &result, &err), err);
    return result;
}

static void add_sum_of_products(bd_graph *graph, bd_ref a, bd_ref b, bd_ref c, bd_ref d)
{
    bd_ref first = bd_test_gate(graph, BD_OP_AND, a, b),
           second = bd_test_gate(graph, BD_OP_AND, c, d);
    bd_test_gate(graph, BD_OP_AND, bd_not(first), bd_not(second));
}

static void add_gates(bd_random *random, bd_graph *graph)
{
    bd_ref a = pick(random, graph), b = pick(random, graph), c = pick(random, graph);
    bd_node twin = graph->nodes[bd_ref_node(a)];
    uint32_t kind = bd_random_below(random, 16);
    if (kind == 0)
        add_sum_of_products(graph, a, b, bd_not(a), bd_not(b));
    else if (kind == 1)
        add_sum_of_products(graph, a, b, bd_not(a), c);
    else if (kind == 2)
        add_sum_of_products(graph, a, b, c, bd_test_gate(graph, BD_OP_XOR, a, b));
    else if (kind == 3 && twin.op != BD_OP_LEAF)
        bd_test_gate(graph, twin.op, twin.a, twin.b);
    else if (kind == 4)
        bd_test_gate(graph, BD_OP_XOR, a, BD_FALSE);
    else
        bd_test_gate(graph, kind < 9 ? BD_OP_XOR : BD_OP_AND, a, b);
}

static void name_bus(bd_names *names, const char *opening, uint32_t width)
{
    bd_error err;
    for (uint32_t i = 0; i < width; i++)
        BD_CHECK_OK(bd_names_add_string(names, opening, &err) &&
                        bd_names_extend_number(names, i, &err) &&
                        bd_names_extend(names, "]", 1, &err),
                    err);
}

bd_netlist *bd_random_netlist(bd_random *random, bd_netlist_shape shape)
{
    bd_error err;
    bd_netlist *netlist = bd_netlist_new(shape.inputs, shape.states, shape.gates, &err);
    BD_CHECK_OK(netlist, err);
    bd_graph *graph = &netlist->graph;
    while (bd_graph_gate_count(graph) < shape.gates)
        add_gates(random, graph);
    for (uint32_t o = 0; o < shape.outputs + shape.states; o++)
        BD_CHECK_OK(bd_graph_add_output(graph, pick(random, graph), &err), err);
    netlist->primary_output_count = shape.outputs;
    for (uint32_t s = 0; s < shape.states; s++)
        netlist->states[s].init = (bd_init)bd_random_below(random, BD_INIT_UNKNOWN + 1);

    name_bus(&netlist->input_names, "x[", shape.inputs);
    name_bus(&netlist->input_names, "q[", shape.states);
    name_bus(&netlist->output_names, "y[", shape.outputs);
    BD_CHECK_OK(bd_netlist_name_next_states(netlist, &err), err);
    BD_CHECK_OK(BD_ALLOC(netlist->nets, bd_graph_gate_count(graph), &err), err);
    netlist->nets_are_numbered = true;
    for (uint32_t n = bd_graph_first_gate(graph); n < graph->node_count; n++)
        netlist->nets[netlist->net_count++] = (bd_net){bd_ref_to(n), n};
    BD_CHECK_OK(bd_netlist_check(netlist, &err), err);
    return netlist;
}
