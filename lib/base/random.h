/* random.h: SplitMix64, as a stream and by position. */
#ifndef BD_BASE_RANDOM_H
#define BD_BASE_RANDOM_H

#include "base/hash.h"

/* Word `index`, from 0, of the stream that `key` seeds. */
static inline uint64_t bd_random_at(uint64_t key, uint64_t index)
{
    return bd_mix(key + (index + 1) * BD_GOLDEN_GAMMA);
}

typedef struct bd_random {
    uint64_t state; /* any seed */
} bd_random;

static inline uint64_t bd_random_next(bd_random *random)
{
    return bd_mix(random->state += BD_GOLDEN_GAMMA);
}

static inline uint32_t bd_random_below(bd_random *random, uint32_t bound)
{
    return (uint32_t)((bd_random_next(random) >> 32) * bound >> 32);
}

#endif
