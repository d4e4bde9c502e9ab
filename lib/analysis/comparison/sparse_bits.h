/* sparse_bits.h: a scratch set of bits that is read and emptied in time that follows its words in
 * use, not its width. Invariant: `used` lists each word that is not 0, once. */
#ifndef BD_ANALYSIS_COMPARISON_SPARSE_BITS_H
#define BD_ANALYSIS_COMPARISON_SPARSE_BITS_H

#include "base/alloc.h"
#include "base/bits.h"

typedef struct bd_sparse_bits {
    uint64_t *words;
    uint32_t *used;
    uint32_t used_count;
} bd_sparse_bits;

/* On failure the set may still be freed. */
static inline bool bd_sparse_bits_init(bd_sparse_bits *set, size_t width, bd_error *err)
{
    *set = (bd_sparse_bits){0};
    return BD_ALLOC_ZEROED(set->words, bd_words_for(width), err) &&
           BD_ALLOC(set->used, bd_words_for(width), err);
}

static inline void bd_sparse_bits_free(bd_sparse_bits *set)
{
    free(set->words);
    free(set->used);
}

static inline void bd_sparse_bits_add_word(bd_sparse_bits *set, uint32_t word, uint64_t bits)
{
    if (bits && !set->words[word])
        set->used[set->used_count++] = word;
    set->words[word] |= bits;
}

static inline void bd_sparse_bits_add(bd_sparse_bits *set, uint32_t bit)
{
    bd_sparse_bits_add_word(set, bit / 64, UINT64_C(1) << bit % 64);
}

static inline void bd_sparse_bits_clear(bd_sparse_bits *set)
{
    while (set->used_count)
        set->words[set->used[--set->used_count]] = 0;
}

#endif
