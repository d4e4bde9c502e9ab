#include "base/tests/check.h"
#include "eval/tests/trial.h"

static const bd_engine_kind sweeping_engines[] = {BD_ENGINE_AUTO, BD_ENGINE_CONES,
                                                  BD_ENGINE_EVENTS};

static void expect_on_each_engine(const bd_trial *trial, const bool *expected, bd_tuning tuning,
                                  bd_eval_stats *stats)
{
    for (size_t e = 0; e < BD_COUNT_OF(sweeping_engines); e++) {
        tuning.engine = sweeping_engines[e];
        bd_trial_expect(trial, expected, tuning, stats);
    }
}

/* Each width of row, full and not, and several blocks of it, on each kernel. */
static void equals_the_reference_at_every_width(void)
{
    static const uint32_t counts[] = {1, 9, 63, 65, 511, 512, 513, 2000, 4096, 4097, 25000};
    for (uint64_t c = 0; c < BD_COUNT_OF(counts); c++) {
        bd_trial_shape shape = {{7, 2, 70, 4}, .lanes = 6, .vectors = counts[c]};
        bd_trial trial = bd_trial_new(c + 1, shape);
        bool *expected = bd_trial_reference_answer(&trial);
        bd_tuning tuning = bd_trial_tuning(BD_ENGINE_AUTO);
        for (tuning.kernel = BD_KERNEL_SCALAR; tuning.kernel < BD_KERNEL_KINDS; tuning.kernel++)
            if (bd_kernel_runs_here(tuning.kernel))
                expect_on_each_engine(&trial, expected, tuning, NULL);
        free(expected);
        bd_trial_free(&trial);
    }
}

static void equals_the_reference_on_many_circuits(void)
{
    for (uint32_t seed = 0; seed < 120; seed++) {
        bd_trial_shape shape = {{1 + seed % 13, seed % 4, 5 * seed, 1 + seed % 7},
                                .cycles = seed % 5 ? 0 : 1 + seed % 3,
                                .lanes = seed % 70,
                                .vectors = 20 + seed % 50};
        bd_trial trial = bd_trial_new(seed, shape);
        bool *expected = bd_trial_reference_answer(&trial);
        expect_on_each_engine(&trial, expected, bd_trial_tuning(BD_ENGINE_AUTO), NULL);
        free(expected);
        bd_trial_free(&trial);
    }
}

static bd_ref add_gate(bd_random *random, bd_graph *graph, bd_ref a, bd_ref b)
{
    bd_error err;
    bd_ref gate;
    bd_op op = bd_random_below(random, 2) ? BD_OP_AND : BD_OP_XOR;
    BD_CHECK_OK(bd_graph_add_gate(graph, op, a + bd_random_below(random, 2), b, &gate, &err), err);
    return gate;
}

/* Inputs funnel through a tree, bushy or deep, into a wide cone. The first outputs join two nodes
 * from anywhere, so that some stems have side paths that meet their cones and some do not. */
static bd_netlist *funnel(uint64_t seed)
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

static void stems_are_exact(void)
{
    bd_eval_stats stats = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        bd_trial_shape shape = {
            .lanes = 130, .vectors = seed % 8 == 7 ? 1600 : 40, .inputs_only = seed % 5};
        bd_trial trial = bd_trial_on(funnel(seed), seed, shape);
        bool *expected = bd_trial_reference_answer(&trial);
        bd_tuning tuning = bd_trial_tuning(BD_ENGINE_AUTO);
        expect_on_each_engine(&trial, expected, tuning, &stats);
        /* Narrow blocks with room for some programs, and then no room for anything. */
        tuning.memory = seed % 16 < 8 ? 100000 : 0;
        expect_on_each_engine(&trial, expected, tuning, &stats);
        free(expected);
        bd_trial_free(&trial);
    }
    BD_CHECK(stats.stem_uses > stats.stem_runs && stats.stem_runs && stats.stem_clashes);
    BD_CHECK(stats.cone_steps > stats.planned_steps && stats.dead_events);
}

int main(void)
{
    equals_the_reference_at_every_width();
    equals_the_reference_on_many_circuits();
    stems_are_exact();
    return 0;
}
