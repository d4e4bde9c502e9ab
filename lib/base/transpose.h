/* transpose.h: a square of 64 by 64 bits, mirrored in its diagonal. */
#ifndef BD_BASE_TRANSPOSE_H
#define BD_BASE_TRANSPOSE_H

#include <stdint.h>

/* Bit j of rows[i] trades places with bit i of rows[j], by swapping ever smaller corners. */
static inline void bd_transpose64(uint64_t rows[64])
{
    uint64_t low_halves = UINT32_MAX;
#pragma GCC unroll 6
    for (unsigned size = 32; size; size /= 2) {
        for (unsigned corner = 0; corner < 64; corner += 2 * size) {
            for (unsigned k = 0; k < size; k++) {
                uint64_t *upper = rows + corner + k, *lower = upper + size;
                uint64_t changes = (*upper >> size ^ *lower) & low_halves;
                *upper ^= changes << size;
                *lower ^= changes;
            }
        }
        low_halves ^= low_halves << size / 2;
    }
}

#endif
