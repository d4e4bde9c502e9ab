/* algebra.h: exact operations on masks of every kind. Each result is a handle with a reference of
 * its own, and is BD_NONE exactly when the mask is zero. */
#ifndef BD_MASK_ALGEBRA_H
#define BD_MASK_ALGEBRA_H

#include "base/bits.h"
#include "mask/store.h"

/* The lanes are ascending and distinct, and are not in the store. */
bool bd_mask_from_lanes(bd_store *store, const uint32_t *lanes, size_t count, bd_handle *result,
                        bd_error *err) BD_MUST_USE;

/* The cases of bd_mask_combine other than two different DENSE masks. */
bool bd_mask_combine_other(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b,
                           bd_handle *result, bd_error *err) BD_MUST_USE;
/* Decides by `root_or` whether a DENSE draft is zero, and keeps it if not. */
bool bd_mask_settle_draft(bd_store *store, const uint64_t *draft, uint64_t root_or,
                          bd_handle *result, bd_error *err) BD_MUST_USE;

/* A nonzero word at an operand's witness proves the result nonzero, and becomes its `witness`. Zero
 * words at both prove nothing. */
static inline bool bd_mask_test_witnesses(bd_store *store, const uint64_t *result,
                                          uint32_t *witness, uint32_t other)
{
    uint64_t at_first = result[*witness], at_other = result[other];
    *witness ^= (*witness ^ other) & (uint32_t)bd_spread(!at_first);
    store->stats.witness_hits += (at_first | at_other) != 0;
    return at_first | at_other;
}

/* Combines the DENSE mask `a` with `b_words` into `draft`. */
static inline bool bd_mask_combine_words(bd_store *store, bd_mask_op op, uint64_t *draft,
                                         bd_handle a, const uint64_t *b_words, uint32_t b_witness,
                                         bd_handle *result, bd_error *err)
{
    uint32_t witness = bd_store_entry(store, a)->witness;
    uint64_t root_or =
        store->kernels->combine(op, draft, bd_store_words(store, a), b_words, store->words);
    if (store->buckets || !bd_mask_test_witnesses(store, draft, &witness, b_witness))
        return bd_mask_settle_draft(store, draft, root_or, result, err);
    *result = bd_store_keep_words(store, root_or, witness);
    return true;
}

/* Whether the holder of `a`, in giving it up, may have `a op b` written over it. */
static inline bool bd_mask_may_overwrite(const bd_store *store, bd_handle a, bd_handle b)
{
    return bd_handle_kind(a & b) == BD_DENSE && a != b && !store->buckets &&
           bd_store_entry(store, a)->references == 1;
}

/* The reference to `a` passes to the result, which spares the store a mask's birth and death. */
static inline bd_handle bd_mask_overwrite(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b)
{
    bd_mask_entry *entry = bd_store_entry(store, a);
    uint64_t *words = store->rows + entry->place * store->words;
    uint32_t b_witness = bd_store_entry(store, b)->witness;
    uint64_t root_or =
        store->kernels->combine(op, words, words, bd_store_words(store, b), store->words);
    if (!root_or) {
        store->stats.zero_results++;
        bd_store_release(store, a);
        return BD_NONE;
    }
    entry->root_or = root_or;
    if (!bd_mask_test_witnesses(store, words, &entry->witness, b_witness))
        entry->witness = (uint32_t)(bd_first_set_bit(words) / 64);
    store->stats.overwritten_masks++;
    return a;
}

/* Neither operand is BD_NONE. */
static inline bool bd_mask_combine(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b,
                                   bd_handle *result, bd_error *err)
{
    if (bd_handle_kind(a) != BD_DENSE || bd_handle_kind(b) != BD_DENSE || a == b)
        return bd_mask_combine_other(store, op, a, b, result, err);
    uint64_t *draft = bd_store_draft_words(store, err);
    return draft && bd_mask_combine_words(store, op, draft, a, bd_store_words(store, b),
                                          bd_store_entry(store, b)->witness, result, err);
}

#endif
