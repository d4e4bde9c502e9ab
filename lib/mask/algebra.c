#include "mask/algebra.h"

#include <string.h>

#include "base/bits.h"

/* Which lanes an operation keeps: those only in a, those only in b, and those in both. */
typedef struct keeps {
    bool a, b, both;
} keeps;

static const keeps kept_by[] = {[BD_MASK_AND] = {false, false, true},
                                [BD_MASK_AND_NOT] = {true, false, false},
                                [BD_MASK_OR] = {true, true, true},
                                [BD_MASK_XOR] = {true, true, false}};

static uint32_t list_length(const bd_store *store, bd_handle list)
{
    return bd_handle_is_stored(list) ? bd_store_entry(store, list)->lane_count : 1;
}

/* A SINGLE has no storage, so its lane is put in `room`. */
static const uint32_t *list_lanes(const bd_store *store, bd_handle list, uint32_t *room)
{
    *room = bd_single_lane(list);
    return bd_handle_is_stored(list) ? bd_store_lanes(store, list) : room;
}

static uint64_t root_or(const bd_store *store, bd_handle handle)
{
    return bd_handle_is_stored(handle) ? bd_store_entry(store, handle)->root_or
                                       : UINT64_C(1) << bd_single_lane(handle) % 64;
}

static uint32_t first_nonzero_word(const uint64_t *words)
{
    uint32_t w = 0;
    while (!words[w])
        w++;
    return w;
}

/* Interning needs one form for each mask, so it pays to turn a thin DENSE draft into a list. */
static bool keep_canonical(bd_store *store, const uint64_t *draft, uint32_t count,
                           bd_handle *result, bd_error *err)
{
    uint32_t *lanes = bd_store_draft_lanes(store, count, err);
    if (!lanes)
        return false;
    for (size_t w = 0; w < store->words; w++)
        for (uint64_t word = draft[w]; word; word &= word - 1)
            *lanes++ = (uint32_t)(64 * w) + bd_lowest_bit(word);
    *result = bd_store_keep_lanes(store, count);
    return true;
}

/* A nonzero word at an operand's witness proves the draft nonzero and serves as its witness too.
 * A zero word there proves nothing: only root_or can say that the draft is zero. */
static inline bool keep_draft(bd_store *store, const uint64_t *draft, uint64_t root,
                              uint32_t witness, bd_handle *result, bd_error *err)
{
    if (draft[witness]) {
        store->stats.witness_hits++;
    } else if (root) {
        witness = first_nonzero_word(draft);
    } else {
        *result = BD_NONE;
        return true;
    }
    if (store->buckets) {
        uint64_t count = store->kernels->count(draft, store->words);
        if (count <= store->sparse_limit)
            return keep_canonical(store, draft, (uint32_t)count, result, err);
    }
    *result = bd_store_keep_words(store, root, witness);
    return true;
}

static bool keep_as_dense(bd_store *store, const uint32_t *lanes, size_t count, bd_handle *result,
                          bd_error *err)
{
    uint64_t *draft = bd_store_draft_words(store, err), root = 0;
    if (!draft)
        return false;
    memset(draft, 0, store->words * sizeof *draft);
    for (size_t i = 0; i < count; i++) {
        bd_set_bit(draft, lanes[i]);
        root |= UINT64_C(1) << lanes[i] % 64;
    }
    *result = bd_store_keep_words(store, root, lanes[0] / 64);
    return true;
}

bool bd_mask_from_lanes(bd_store *store, const uint32_t *lanes, size_t count, bd_handle *result,
                        bd_error *err)
{
    if (count > store->sparse_limit)
        return keep_as_dense(store, lanes, count, result, err);
    uint32_t *draft = bd_store_draft_lanes(store, count, err);
    if (!draft)
        return false;
    for (size_t i = 0; i < count; i++)
        draft[i] = lanes[i];
    *result = bd_store_keep_lanes(store, (uint32_t)count);
    return true;
}

static bool combine_dense(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b,
                          bd_handle *result, bd_error *err)
{
    uint64_t *draft = bd_store_draft_words(store, err);
    if (!draft)
        return false;
    uint64_t root = store->kernels->combine(op, draft, bd_store_words(store, a),
                                            bd_store_words(store, b), store->words);
    return keep_draft(store, draft, root, bd_store_entry(store, a)->witness, result, err);
}

static bool merge_lists(bd_store *store, keeps keep, bd_handle a, bd_handle b, bd_handle *result,
                        bd_error *err)
{
    uint32_t a_count = list_length(store, a), b_count = list_length(store, b), a_room, b_room;
    uint32_t *draft = bd_store_draft_lanes(store, (size_t)a_count + b_count, err);
    if (!draft)
        return false;
    const uint32_t *a_lanes = list_lanes(store, a, &a_room),
                   *b_lanes = list_lanes(store, b, &b_room);
    uint32_t i = 0, j = 0, count = 0;
    while (i < a_count && j < b_count) {
        uint32_t x = a_lanes[i], y = b_lanes[j];
        draft[count] = BD_MIN(x, y);
        count += (uint32_t)(((x < y) & keep.a) | ((y < x) & keep.b) | ((x == y) & keep.both));
        i += x <= y;
        j += y <= x;
    }
    while (keep.a && i < a_count)
        draft[count++] = a_lanes[i++];
    while (keep.b && j < b_count)
        draft[count++] = b_lanes[j++];
    if (count > store->sparse_limit)
        return keep_as_dense(store, draft, count, result, err);
    *result = bd_store_keep_lanes(store, count);
    return true;
}

/* Keeps the lanes of the list that are in the dense mask, or those that are not. */
static bool filter_list(bd_store *store, bd_handle list, bd_handle dense, bool inside,
                        bd_handle *result, bd_error *err)
{
    uint32_t length = list_length(store, list), room, count = 0;
    uint32_t *draft = bd_store_draft_lanes(store, length, err);
    if (!draft)
        return false;
    const uint32_t *lanes = list_lanes(store, list, &room);
    const uint64_t *words = bd_store_words(store, dense);
    for (uint32_t i = 0; i < length; i++) {
        draft[count] = lanes[i];
        count += bd_bit(words, lanes[i]) == inside;
    }
    *result = bd_store_keep_lanes(store, count);
    return true;
}

/* For the operations whose result may be as large as the dense operand. */
static bool widen_and_combine(bd_store *store, bd_mask_op op, bd_handle dense, bd_handle list,
                              bd_handle *result, bd_error *err)
{
    uint64_t *draft = bd_store_draft_words(store, err);
    if (!draft)
        return false;
    bd_store_load(store, list, draft);
    uint64_t root =
        store->kernels->combine(op, draft, bd_store_words(store, dense), draft, store->words);
    return keep_draft(store, draft, root, bd_store_entry(store, dense)->witness, result, err);
}

static bool combine_distinct(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b,
                             bd_handle *result, bd_error *err)
{
    bool a_dense = bd_handle_kind(a) == BD_DENSE, b_dense = bd_handle_kind(b) == BD_DENSE;
    if (a_dense && b_dense)
        return combine_dense(store, op, a, b, result, err);
    keeps keep = kept_by[op];
    /* Masks whose summaries share no bit share no lane. */
    if (!keep.b && !(root_or(store, a) & root_or(store, b))) {
        *result = keep.a ? a : BD_NONE;
        bd_store_retain(store, *result);
        return true;
    }
    if (!a_dense && !b_dense)
        return merge_lists(store, keep, a, b, result, err);
    bd_handle dense = a_dense ? a : b, list = a_dense ? b : a;
    if (a_dense ? keep.a : keep.b)
        return widen_and_combine(store, op, dense, list, result, err);
    return filter_list(store, list, dense, keep.both, result, err);
}

bool bd_mask_combine(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b, bd_handle *result,
                     bd_error *err)
{
    assert(a != BD_NONE && b != BD_NONE);
    if (a == b) {
        *result = kept_by[op].both ? a : BD_NONE;
        bd_store_retain(store, *result);
        store->stats.cancellations += *result == BD_NONE;
        return true;
    }
    if (!combine_distinct(store, op, a, b, result, err))
        return false;
    store->stats.zero_results += *result == BD_NONE;
    return true;
}
