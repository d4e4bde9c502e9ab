#include "base/hash.h"

static uint64_t little_endian(const unsigned char *bytes, size_t length)
{
    uint64_t word = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++)
        word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

uint64_t bd_hash_stable(uint64_t hash, const void *bytes, size_t length)
{
    const unsigned char *next = bytes;
    hash = bd_hash_word(hash, length);
    for (; length >= 8; length -= 8, next += 8)
        hash = bd_hash_word(hash, little_endian(next, 8));
    return length ? bd_hash_word(hash, little_endian(next, length)) : hash;
}
