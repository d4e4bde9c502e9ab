#include "eval/hit_window.h"

#include <string.h>

typedef struct bd_arrivals {
    uint32_t first, count;
} arrivals;

bool bd_hit_window_init(bd_hit_window *w, const bd_sweep *sweep, uint32_t output_count,
                        uint32_t lane_count, size_t memory, bd_error *err)
{
    *w = (bd_hit_window){.output_count = output_count, .lane_count = lane_count, .memory = memory};
    return BD_ALLOC(w->output_starts, (size_t)output_count + 2, err) &&
           BD_ALLOC(w->lanes, lane_count, err) && BD_ALLOC(w->mask, bd_sweep_words(sweep), err);
}

static void narrow(bd_hit_window *w)
{
    size_t width = w->width / 2;
    for (size_t h = 0; h < w->count; h++)
        memmove(w->words + h * width, w->words + h * w->width, width * sizeof *w->words);
    w->width = width;
}

static bool add_column(bd_hit_window *w, uint32_t lane, const bd_column *column, size_t words,
                       bd_error *err)
{
    size_t needed = w->count + column->count;
    if (needed > UINT32_MAX)
        return bd_fail_memory(err);
    while (w->width > 1 && (needed + w->output_count) * w->width * sizeof *w->words > w->memory)
        narrow(w);
    if (!BD_RESERVE(w->outputs, w->output_capacity, needed, err) ||
        !BD_RESERVE(w->words, w->word_capacity, needed * w->width, err))
        return false;
    w->lanes[lane] = (arrivals){(uint32_t)w->count, column->count};
    for (uint32_t h = 0; h < column->count; h++, w->count++) {
        w->outputs[w->count] = column->outputs[h];
        memcpy(w->words + w->count * w->width, column->masks + h * words + w->first,
               w->width * sizeof *w->words);
    }
    return true;
}

static bool sort_hits(bd_hit_window *w, bd_error *err)
{
    size_t *starts = w->output_starts;
    if (!BD_RESERVE(w->hits, w->hit_capacity, w->count, err))
        return false;
    memset(starts, 0, ((size_t)w->output_count + 2) * sizeof *starts);
    for (size_t h = 0; h < w->count; h++)
        starts[w->outputs[h] + 2]++;
    for (uint32_t o = 0; o < w->output_count; o++)
        starts[o + 2] += starts[o + 1];
    for (uint32_t lane = 0; lane < w->lane_count; lane++)
        for (uint32_t h = w->lanes[lane].first, left = w->lanes[lane].count; left; h++, left--)
            w->hits[starts[w->outputs[h] + 1]++] = (bd_window_hit){lane, h};
    return true;
}

bool bd_hit_window_fill(bd_hit_window *w, bd_sweep *sweep, size_t first, size_t most, bd_error *err)
{
    w->first = first;
    w->width = most;
    w->count = 0;
    for (uint32_t rank = 0; rank < w->lane_count; rank++) {
        uint32_t lane = bd_sweep_lane_at(sweep, rank);
        bd_column column;
        if (!bd_sweep_column(sweep, lane, &column, err) ||
            !add_column(w, lane, &column, bd_sweep_words(sweep), err))
            return false;
    }
    if (!BD_RESERVE(w->values, w->value_capacity, w->output_count * w->width, err))
        return false;
    for (uint32_t o = 0; o < w->output_count; o++) {
        bd_sweep_values(sweep, o, w->mask);
        memcpy(w->values + o * w->width, w->mask + first, w->width * sizeof *w->mask);
    }
    return sort_hits(w, err);
}

void bd_hit_window_free(bd_hit_window *w)
{
    free(w->hits);
    free(w->output_starts);
    free(w->words);
    free(w->values);
    free(w->outputs);
    free(w->lanes);
    free(w->mask);
}
