#include "eval/row_table.h"

#include "base/transpose.h"
#include "eval/hit_window.h"

#define NO_SLAB SIZE_MAX

/* Transposing 64 lanes takes about as long as scanning this many hits for each of 64 vectors. */
enum { HITS_PER_TILE = 3 };

/* An output's part of the slab, which is one word of the window. If it is dense, `words` holds its
 * 64 rows from `first` on. If not, `words` and `lanes` hold its `count` nonzero hits from there. */
typedef struct slab_part {
    size_t first;
    uint32_t count;
    bool dense;
    uint64_t values;
} slab_part;

struct bd_row_table {
    bd_sweep *sweep;
    bd_hit_window window;
    size_t block_words, row_words;
    size_t slab;
    slab_part *parts;
    uint64_t *dense_words, *sparse_words;
    uint32_t *sparse_lanes, *set_lanes;
    size_t dense_capacity, sparse_word_capacity, sparse_lane_capacity, set_capacity;
    bd_row *rows;
};

bd_row_table *bd_row_table_new(bd_sweep *sweep, uint32_t output_count, uint32_t lane_count,
                               size_t memory, bd_error *err)
{
    bd_row_table *t;
    if (!BD_ALLOC_ZEROED(t, 1, err))
        return NULL;
    t->sweep = sweep;
    t->row_words = bd_words_for(lane_count);
    if (bd_hit_window_init(&t->window, sweep, output_count, lane_count, memory, err) &&
        BD_ALLOC(t->parts, output_count, err) && BD_ALLOC(t->rows, output_count, err))
        return t;
    bd_row_table_free(t);
    return NULL;
}

void bd_row_table_reset(bd_row_table *t, uint32_t count)
{
    t->block_words = bd_words_for(count);
    t->window.width = 0;
    t->slab = NO_SLAB;
}

static uint64_t hit_word(const bd_row_table *t, size_t hit)
{
    const bd_hit_window *w = &t->window;
    return w->words[w->hits[hit].arrival * w->width + t->slab - w->first];
}

static void transpose_output(const bd_row_table *t, size_t hit, size_t end, uint64_t *rows)
{
    const bd_window_hit *hits = t->window.hits;
    for (size_t column = 0; column < t->row_words; column++) {
        uint64_t tile[64] = {0};
        bool empty = hit == end || hits[hit].lane / 64 != column;
        for (; hit < end && hits[hit].lane / 64 == column; hit++)
            tile[hits[hit].lane % 64] = hit_word(t, hit);
        if (!empty)
            bd_transpose64(tile);
        for (size_t v = 0; v < 64; v++)
            rows[v * t->row_words + column] = tile[v];
    }
}

static uint32_t gather_output(bd_row_table *t, size_t hit, size_t end, size_t first)
{
    size_t next = first;
    for (; hit < end; hit++) {
        t->sparse_lanes[next] = t->window.hits[hit].lane;
        t->sparse_words[next] = hit_word(t, hit);
        next += t->sparse_words[next] != 0;
    }
    return (uint32_t)(next - first);
}

static bool cut_slab(bd_row_table *t, bd_error *err)
{
    const bd_hit_window *w = &t->window;
    size_t dense_used = 0, sparse_used = 0;
    for (uint32_t o = 0; o < w->output_count; o++) {
        size_t hit = w->output_starts[o], end = w->output_starts[o + 1];
        slab_part *part = &t->parts[o];
        *part = (slab_part){.dense = end - hit > HITS_PER_TILE * t->row_words,
                            .values = w->values[o * w->width + t->slab - w->first]};
        if (part->dense) {
            part->first = dense_used;
            dense_used += 64 * t->row_words;
            if (!BD_RESERVE(t->dense_words, t->dense_capacity, dense_used, err))
                return false;
            transpose_output(t, hit, end, t->dense_words + part->first);
            continue;
        }
        size_t most = sparse_used + (end - hit);
        if (!BD_RESERVE(t->sparse_words, t->sparse_word_capacity, most, err) ||
            !BD_RESERVE(t->sparse_lanes, t->sparse_lane_capacity, most, err))
            return false;
        part->first = sparse_used;
        part->count = gather_output(t, hit, end, sparse_used);
        sparse_used += part->count;
    }
    return BD_RESERVE(t->set_lanes, t->set_capacity, sparse_used + 1, err);
}

static bool move_to_slab(bd_row_table *t, size_t slab, bd_error *err)
{
    bd_hit_window *w = &t->window;
    bool held = slab >= w->first && slab < w->first + w->width;
    t->slab = slab;
    if ((held || bd_hit_window_fill(w, t->sweep, slab, t->block_words - slab, err)) &&
        cut_slab(t, err))
        return true;
    w->width = 0;
    t->slab = NO_SLAB;
    return false;
}

const bd_row *bd_row_table_rows(bd_row_table *t, uint32_t index, bd_error *err)
{
    if (t->slab != index / 64 && !move_to_slab(t, index / 64, err))
        return NULL;
    unsigned bit = index % 64;
    uint32_t *next = t->set_lanes;
    for (uint32_t o = 0; o < t->window.output_count; o++) {
        const slab_part *part = &t->parts[o];
        uint32_t *lanes = next;
        for (size_t h = part->first; h < part->first + part->count; h++) {
            *next = t->sparse_lanes[h];
            next += t->sparse_words[h] >> bit & 1;
        }
        t->rows[o] = (bd_row){
            .words = part->dense ? t->dense_words + part->first + bit * t->row_words : NULL,
            .lanes = lanes,
            .lane_count = (uint32_t)(next - lanes),
            .value = part->values >> bit & 1};
    }
    return t->rows;
}

void bd_row_table_free(bd_row_table *t)
{
    if (!t)
        return;
    bd_hit_window_free(&t->window);
    free(t->parts);
    free(t->dense_words);
    free(t->sparse_words);
    free(t->sparse_lanes);
    free(t->set_lanes);
    free(t->rows);
    free(t);
}
