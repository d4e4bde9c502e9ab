#include "circuit/strash.h"

#include "base/hash.h"

static uint32_t *find_slot(const bd_strash *strash, bd_node gate)
{
    uint64_t key = ((uint64_t)gate.a << 32 | gate.b) * 2 + (gate.op == BD_OP_XOR);
    for (size_t i = (size_t)bd_mix(key);; i++) {
        uint32_t *slot = &strash->slots[i & (strash->slot_count - 1)];
        const bd_node *held = &strash->graph.nodes[*slot];
        if (!*slot || (held->a == gate.a && held->b == gate.b && held->op == gate.op))
            return slot;
    }
}

static bool resize_table(bd_strash *strash, size_t gates, bd_error *err)
{
    size_t count = 64;
    while (count < 2 * gates)
        count *= 2;
    uint32_t *slots;
    if (!BD_ALLOC_ZEROED(slots, count, err))
        return false;
    free(strash->slots);
    strash->slots = slots;
    strash->slot_count = count;
    for (uint32_t n = bd_graph_first_gate(&strash->graph); n < strash->graph.node_count; n++)
        *find_slot(strash, strash->graph.nodes[n]) = n;
    return true;
}

bool bd_strash_init(bd_strash *strash, size_t input_count, size_t expected_gates, bd_error *err)
{
    *strash = (bd_strash){0};
    return bd_graph_init(&strash->graph, input_count, expected_gates, err) &&
           resize_table(strash, BD_MIN(expected_gates, BD_SIZE_LIMIT), err);
}

static bool intern(bd_strash *strash, bd_node gate, bd_ref *result, bd_error *err)
{
    uint32_t *slot = find_slot(strash, gate);
    if (*slot) {
        *result = bd_ref_to(*slot);
        return true;
    }
    if (!bd_graph_add_gate(&strash->graph, gate.op, gate.a, gate.b, result, err))
        return false;
    *slot = bd_ref_node(*result);
    size_t gates = bd_graph_gate_count(&strash->graph);
    return 2 * gates <= strash->slot_count || resize_table(strash, gates, err);
}

/* a <= b */
static bool make_xor(bd_strash *strash, bd_ref a, bd_ref b, bd_ref *result, bd_error *err)
{
    bd_ref sign = (a ^ b) & 1;
    a &= ~1U;
    b &= ~1U;
    if (a == BD_FALSE || a == b)
        *result = a ^ b;
    else if (!intern(strash, (bd_node){a, b, BD_OP_XOR}, result, err))
        return false;
    *result ^= sign;
    return true;
}

/* a <= b */
static bool make_and(bd_strash *strash, bd_ref a, bd_ref b, bd_ref *result, bd_error *err)
{
    if (a <= BD_TRUE || bd_ref_node(a) == bd_ref_node(b)) {
        *result = a == BD_TRUE || a == b ? b : BD_FALSE;
        return true;
    }
    if (bd_ref_negated(a & b)) {
        bd_node p = strash->graph.nodes[bd_ref_node(a)], q = strash->graph.nodes[bd_ref_node(b)];
        if (p.op == BD_OP_AND && q.op == BD_OP_AND && p.a == bd_not(q.a) && p.b == bd_not(q.b))
            return make_xor(strash, p.a, p.b, result, err);
    }
    return intern(strash, (bd_node){a, b, BD_OP_AND}, result, err);
}

bool bd_strash_gate(bd_strash *strash, bd_op op, bd_ref a, bd_ref b, bd_ref *result, bd_error *err)
{
    bd_ref low = BD_MIN(a, b), high = BD_MAX(a, b);
    return op == BD_OP_XOR ? make_xor(strash, low, high, result, err)
                           : make_and(strash, low, high, result, err);
}

/* `images` starts zeroed. It first marks the nodes in use, then holds where each has moved. */
static void drop_unused_gates(bd_graph *graph, bd_ref *images)
{
    uint32_t first = bd_graph_first_gate(graph), kept = first;
    for (uint32_t o = 0; o < graph->output_count; o++)
        images[bd_ref_node(graph->outputs[o])] = 1;
    for (uint32_t n = graph->node_count; n-- > first;) {
        images[bd_ref_node(graph->nodes[n].a)] |= images[n];
        images[bd_ref_node(graph->nodes[n].b)] |= images[n];
    }
    for (uint32_t n = 0; n < first; n++)
        images[n] = bd_ref_to(n);
    for (uint32_t n = first; n < graph->node_count; n++) {
        if (!images[n])
            continue;
        bd_node gate = graph->nodes[n];
        graph->nodes[kept] =
            (bd_node){bd_ref_through(images, gate.a), bd_ref_through(images, gate.b), gate.op};
        images[n] = bd_ref_to(kept++);
    }
    graph->node_count = kept;
    for (uint32_t o = 0; o < graph->output_count; o++)
        graph->outputs[o] = bd_ref_through(images, graph->outputs[o]);
}

bool bd_strash_finish(bd_strash *strash, bd_graph *graph, bd_error *err)
{
    free(strash->slots);
    strash->slots = NULL;
    bd_ref *images;
    bool ok = BD_ALLOC_ZEROED(images, strash->graph.node_count, err);
    if (ok) {
        drop_unused_gates(&strash->graph, images);
        *graph = strash->graph;
        strash->graph = (bd_graph){0};
    }
    free(images);
    bd_strash_free(strash);
    return ok;
}

void bd_strash_free(bd_strash *strash)
{
    bd_graph_free(&strash->graph);
    free(strash->slots);
    *strash = (bd_strash){0};
}
