#include "analysis/comparison/row_comparer.h"

enum { MOST_TOLD_WORDS = 1 << 15 };

/* An entry of a direct-mapped cache of what the log has been told about 64 lanes of an output. */
typedef struct bd_told_word {
    uint64_t key;
    uint64_t agreed, only[BD_SIDES];
} bd_told_word;

bool bd_row_comparer_init(bd_row_comparer *comparer, bd_change_log *log, const bd_name_match *lanes,
                          uint32_t output_count, bd_error *err)
{
    *comparer = (bd_row_comparer){.log = log, .lane_words = bd_words_for(lanes->names.count)};
    for (bd_side_id side = BD_OLD; side < BD_SIDES; side++) {
        comparer->lane_places[side] =
            bd_name_match_is_in_order(lanes, side) ? NULL : lanes->places[side];
        if (!bd_sparse_bits_init(&comparer->df[side], lanes->names.count, err))
            return false;
    }
    size_t size = 1;
    while (size < MOST_TOLD_WORDS && size < (uint64_t)output_count * comparer->lane_words)
        size *= 2;
    comparer->told_mask = size - 1;
    return BD_ALLOC_ZEROED(comparer->told, size, err);
}

void bd_row_comparer_free(bd_row_comparer *comparer)
{
    bd_sparse_bits_free(&comparer->df[BD_OLD]);
    bd_sparse_bits_free(&comparer->df[BD_NEW]);
    free(comparer->told);
}

static void gather(bd_row_comparer *comparer, bd_side_id side, uint32_t word, uint64_t bits)
{
    const uint32_t *places = comparer->lane_places[side];
    if (!places)
        bd_sparse_bits_add_word(&comparer->df[side], word, bits);
    for (; places && bits; bits &= bits - 1)
        bd_sparse_bits_add(&comparer->df[side], places[64 * word + bd_lowest_bit(bits)]);
}

void bd_row_comparer_take(bd_row_comparer *comparer, bd_side_id side, const bd_row *row,
                          uint32_t lane_count)
{
    comparer->has_row[side] = true;
    comparer->values[side] = row->value;
    if (row->words) {
        for (uint32_t word = 0; word < bd_words_for(lane_count); word++)
            gather(comparer, side, word, row->words[word]);
    } else {
        for (uint32_t i = 0; i < row->lane_count; i++)
            gather(comparer, side, row->lanes[i] / 64, UINT64_C(1) << row->lanes[i] % 64);
    }
}

void bd_row_comparer_take_saved(bd_row_comparer *comparer, bd_side_id side,
                                const bd_result_batch *batch, size_t row)
{
    comparer->has_row[side] = true;
    comparer->values[side] = batch->rows[row].value;
    for (size_t i = bd_result_batch_row_start(batch, row); i < batch->rows[row].end; i++)
        gather(comparer, side, batch->words[i].index, batch->words[i].bits);
}

static bool settle_word(bd_row_comparer *comparer, uint32_t output, uint32_t word, uint64_t vector,
                        bd_error *err)
{
    uint64_t key = output * (uint64_t)comparer->lane_words + word;
    bd_told_word *told = &comparer->told[key & comparer->told_mask];
    if (told->key != key)
        *told = (bd_told_word){.key = key};
    uint64_t a = comparer->df[BD_OLD].words[word], b = comparer->df[BD_NEW].words[word];
    uint64_t agreed = a & b & ~told->agreed;
    uint64_t only[BD_SIDES] = {a & ~b & ~told->only[BD_OLD], b & ~a & ~told->only[BD_NEW]};
    if (!(agreed | only[BD_OLD] | only[BD_NEW]))
        return true;
    told->agreed |= agreed;
    told->only[BD_OLD] |= only[BD_OLD];
    told->only[BD_NEW] |= only[BD_NEW];
    return bd_change_log_agree(comparer->log, output, word, agreed, err) &&
           bd_change_log_differ(comparer->log, output, word, only, vector, err);
}

bool bd_row_comparer_settle(bd_row_comparer *comparer, uint32_t output, uint64_t vector,
                            bd_error *err)
{
    bd_sparse_bits *a = &comparer->df[BD_OLD], *b = &comparer->df[BD_NEW];
    if (comparer->has_row[BD_OLD] && comparer->has_row[BD_NEW] &&
        comparer->values[BD_OLD] != comparer->values[BD_NEW])
        bd_change_log_value(comparer->log, output, vector);
    for (uint32_t i = 0; i < a->used_count; i++)
        if (!settle_word(comparer, output, a->used[i], vector, err))
            return false;
    for (uint32_t i = 0; i < b->used_count; i++)
        if (!a->words[b->used[i]] && !settle_word(comparer, output, b->used[i], vector, err))
            return false;
    bd_sparse_bits_clear(a);
    bd_sparse_bits_clear(b);
    comparer->has_row[BD_OLD] = comparer->has_row[BD_NEW] = false;
    return true;
}
