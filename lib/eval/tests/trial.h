/* trial.h: a random question with its vectors, and its whole answer as one table of bits. */
#ifndef BD_EVAL_TESTS_TRIAL_H
#define BD_EVAL_TESTS_TRIAL_H

#include "circuit/tests/random_netlist.h"
#include "eval/run.h"

typedef struct bd_trial_shape {
    bd_netlist_shape circuit;
    uint32_t cycles, lanes, vectors;
    bool inputs_only; /* lane k flips input k, wrapping round, and nothing is pinned */
} bd_trial_shape;

typedef struct bd_trial {
    uint64_t seed;
    bd_netlist *netlist;
    bd_question *question;
    bd_vectors vectors;
    uint32_t stall_after; /* this many vectors come as a block of their own, unless it is 0 */
} bd_trial;

/* Lanes flip one or several inputs, state bits and nets, held or for one cycle. */
bd_trial bd_trial_new(uint64_t seed, bd_trial_shape shape);
/* Takes over the netlist. */
bd_trial bd_trial_on(bd_netlist *netlist, uint64_t seed, bd_trial_shape shape);
void bd_trial_free(bd_trial *trial);

/* For each vector and output, f and then the lanes, a bool each. The caller frees it.
 * Checks the form of every row or column on the way. `stats` may be NULL. */
bool *bd_trial_answer(const bd_trial *trial, bd_tuning tuning, bd_view view, bd_eval_stats *stats);
bool *bd_trial_reference_answer(const bd_trial *trial);
/* Fails the test unless this tuning gives `expected` in both views. */
void bd_trial_expect(const bd_trial *trial, const bool *expected, bd_tuning tuning,
                     bd_eval_stats *stats);

static inline size_t bd_trial_index(const bd_trial *trial, uint64_t vector, uint32_t output)
{
    const bd_question *question = trial->question;
    return (vector * question->output_count + output) * (question->lane_count + 1);
}

static inline bd_tuning bd_trial_tuning(bd_engine_kind engine)
{
    return (bd_tuning){.engine = engine, .threads = 1, .memory = (size_t)1 << 30};
}

#endif
