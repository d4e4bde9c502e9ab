#include "mask/algebra.h"

#include <string.h>

#include "base/bits.h"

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

static uint64_t summary_of(const bd_store *store, bd_handle handle)
{
    return bd_handle_is_stored(handle) ? bd_store_entry(store, handle)->root_or
                                       : UINT64_C(1) << bd_single_lane(handle) % 64;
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

bool bd_mask_settle_draft(bd_store *store, const uint64_t *draft, uint64_t root_or,
                          bd_handle *result, bd_error *err)
{
    if (!root_or) {
        store->stats.zero_results++;
        *result = BD_NONE;
        return true;
    }
    if (store->buckets) {
        uint64_t count = store->kernels->count(draft, store->words);
        if (count <= store->sparse_limit)
            return keep_canonical(store, draft, (uint32_t)count, result, err);
    }
    *result = bd_store_keep_words(store, root_or, (uint32_t)(bd_first_set_bit(draft) / 64));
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

static bool merge_lists(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b, bd_handle *result,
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
        int which = (x < y) * BD_KEEP_ONLY_A | (y < x) * BD_KEEP_ONLY_B | (x == y) * BD_KEEP_BOTH;
        count += (op & (bd_mask_op)which) != 0;
        i += x <= y;
        j += y <= x;
    }
    while (op & BD_KEEP_ONLY_A && i < a_count)
        draft[count++] = a_lanes[i++];
    while (op & BD_KEEP_ONLY_B && j < b_count)
        draft[count++] = b_lanes[j++];
    if (count > store->sparse_limit)
        return keep_as_dense(store, draft, count, result, err);
    store->stats.zero_results += !count;
    *result = bd_store_keep_lanes(store, count);
    return true;
}

/* For the operations whose result lies within the list. */
static bool filter_list(bd_store *store, bd_mask_op op, bd_handle dense, bd_handle list,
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
        count += (op & (bd_bit(words, lanes[i]) ? BD_KEEP_BOTH : BD_KEEP_ONLY_B)) != 0;
    }
    store->stats.zero_results += !count;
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
    uint32_t room, witness = *list_lanes(store, list, &room) / 64;
    return bd_mask_combine_words(store, op, draft, dense, draft, witness, result, err);
}

static bool pass_or_cancel(bd_store *store, bd_handle handle, bool passes, bd_handle *result)
{
    *result = passes ? handle : BD_NONE;
    bd_store_retain(store, *result);
    store->stats.cancellations += !passes;
    return true;
}

bool bd_mask_combine_other(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b,
                           bd_handle *result, bd_error *err)
{
    assert(a != BD_NONE && b != BD_NONE);
    if (a == b)
        return pass_or_cancel(store, a, op & BD_KEEP_BOTH, result);
    /* Masks whose summaries share no bit share no lane. */
    if (!(op & BD_KEEP_ONLY_B) && !(summary_of(store, a) & summary_of(store, b)))
        return pass_or_cancel(store, a, op & BD_KEEP_ONLY_A, result);
    bool a_dense = bd_handle_kind(a) == BD_DENSE;
    if (!a_dense && bd_handle_kind(b) != BD_DENSE)
        return merge_lists(store, op, a, b, result, err);
    bd_handle dense = a_dense ? a : b, list = a_dense ? b : a;
    if (!a_dense)
        op = bd_mask_op_mirrored(op);
    if (op & BD_KEEP_ONLY_A)
        return widen_and_combine(store, op, dense, list, result, err);
    return filter_list(store, op, dense, list, result, err);
}
