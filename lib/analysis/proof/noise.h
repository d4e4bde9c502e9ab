/* noise.h: random words for guessing at vectors on which an output changes. */
#ifndef BD_ANALYSIS_PROOF_NOISE_H
#define BD_ANALYSIS_PROOF_NOISE_H

#include "base/random.h"

/* Each bit is set with probability 1 / 2^halvings. */
static inline uint64_t bd_noise_sparse(bd_random *random, unsigned halvings)
{
    uint64_t word = UINT64_MAX;
    while (halvings--)
        word &= bd_random_next(random);
    return word;
}

/* XORed into each input of 64 copies of a vector, it leaves copy 0 as it is and moves the others
 * by different distances, from one input in 8 to one in 64. */
static inline uint64_t bd_noise_nearby(bd_random *random)
{
    uint64_t word = bd_noise_sparse(random, 3) & ~UINT64_C(1);
    for (unsigned spared = 16; spared < 64; spared += 16)
        word &= bd_random_next(random) | ~(UINT64_MAX << spared);
    return word;
}

#endif
