#include "analysis/vector_checksum.h"

#include "base/interner.h"
#include "base/random.h"

typedef struct tallied_source {
    bd_vector_source base;
    bd_vector_source *inner;
    bd_vector_tally *tally;
    uint64_t *keys; /* one for each input */
} tallied_source;

/* A repeated name is told apart by how often it came before. */
static bool make_keys(uint64_t *keys, const bd_names *names, bd_error *err)
{
    bd_interner distinct = {0};
    uint32_t *seen;
    bool ok = BD_ALLOC_ZEROED(seen, names->count, err);
    for (uint32_t i = 0, number; ok && i < names->count; i++) {
        const char *name = bd_names_get(names, i);
        size_t length = bd_names_length(names, i);
        ok = bd_interner_add(&distinct, name, length, &number, err);
        if (ok)
            keys[i] = bd_hash_stable(seen[number]++, name, length);
    }
    free(seen);
    bd_interner_free(&distinct);
    return ok;
}

static uint64_t sum_row(const bd_vectors *block, uint32_t input, uint64_t key)
{
    const uint64_t *row = bd_vectors_row(block, input);
    uint64_t sum = 0;
    for (size_t w = 0; w < bd_words_for(block->count); w++)
        for (uint64_t rest = row[w] & bd_bits_below(block->count, w); rest; rest &= rest - 1)
            sum += bd_random_at(key, block->first + 64 * w + bd_lowest_bit(rest));
    return sum;
}

static bool next(bd_vector_source *base, bd_vectors *block, bd_error *err)
{
    tallied_source *source = (tallied_source *)base;
    if (!bd_vector_source_read(source->inner, block, err))
        return false;
    source->tally->count += block->count;
    for (uint32_t i = 0; i < block->input_count; i++)
        source->tally->checksum += sum_row(block, i, source->keys[i]);
    return true;
}

static void release(bd_vector_source *base)
{
    free(((tallied_source *)base)->keys);
    free(base);
}

bd_vector_source *bd_tallied_source_new(bd_vector_source *inner, const bd_names *input_names,
                                        bd_vector_tally *tally, bd_error *err)
{
    tallied_source *source;
    if (!BD_ALLOC(source, 1, err))
        return NULL;
    *source = (tallied_source){.base = {.next = next, .release = release, .total = inner->total},
                               .inner = inner,
                               .tally = tally};
    if (BD_ALLOC(source->keys, input_names->count, err) &&
        make_keys(source->keys, input_names, err))
        return &source->base;
    release(&source->base);
    return NULL;
}
