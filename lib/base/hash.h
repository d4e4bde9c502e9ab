/* hash.h: mixing functions. Random vectors and the fingerprints in saved results are made of
 * bd_mix and bd_hash_stable, so those two must never change. */
#ifndef BD_BASE_HASH_H
#define BD_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define BD_GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

/* How early to fetch a slot of a large table, when the keys are known beforehand. */
enum { BD_PROBES_AHEAD = 16 };

/* SplitMix64's output function, a bijection. */
static inline uint64_t bd_mix(uint64_t z)
{
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* Folds one more word into a running hash. */
static inline uint64_t bd_hash_word(uint64_t hash, uint64_t word)
{
    return bd_mix((hash ^ word) + BD_GOLDEN_GAMMA);
}

/* Folds in the length, then the bytes as little-endian words, the last padded with zeros. */
uint64_t bd_hash_stable(uint64_t hash, const void *bytes, size_t length);

#endif
