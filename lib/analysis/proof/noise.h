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
 * by different distances, from an eighth of the inputs down to about one. */
static inline uint64_t bd_noise_nearby(bd_random *random, uint32_t input_count)
{
    unsigned distances = 1;
    while (input_count / 8 >> distances)
        distances++;
    uint64_t word = bd_noise_sparse(random, 3) & ~UINT64_C(1);
    for (unsigned d = 1, copies = 64 / distances; d < distances; d++)
        word &= bd_random_next(random) | ~(UINT64_MAX << d * copies);
    return word;
}

#endif
