/* stats.h: what the engines did, as counters. A zeroed bd_eval_stats is ready to be added to. */
#ifndef BD_EVAL_STATS_H
#define BD_EVAL_STATS_H

#include "eval/tuning.h"

/* X(field, group, label). A group is worth showing if any of its counters is not 0. */
#define BD_EVAL_COUNTERS(X)                                                                        \
    X(vectors, "work", "vectors")                                                                  \
    X(blocks, "work", "blocks")

typedef struct bd_eval_stats {
    bd_kernel_kind kernel;
    unsigned threads;
    uint32_t lowered_gates; /* 0 for the reference engine */
#define BD_DECLARE_COUNTER(field, group, label) uint64_t field;
    BD_EVAL_COUNTERS(BD_DECLARE_COUNTER)
#undef BD_DECLARE_COUNTER
} bd_eval_stats;

#endif
