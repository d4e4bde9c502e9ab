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

/* Combines the DENSE mask `a` with `b_words` into `draft`. A nonzero word at either's witness
 * proves the result nonzero and is its witness too. Zero words there prove nothing. */
static inline bool bd_mask_combine_words(bd_store *store, bd_mask_op op, uint64_t *draft,
                                         bd_handle a, const uint64_t *b_words, uint32_t b_witness,
                                         bd_handle *result, bd_error *err)
{
    uint32_t witness = bd_store_entry(store, a)->witness;
    uint64_t root_or =
        store->kernels->combine(op, draft, bd_store_words(store, a), b_words, store->words);
    uint64_t at_a = draft[witness], at_b = draft[b_witness];
    witness ^= (witness ^ b_witness) & (uint32_t)bd_spread(!at_a);
    if (!(at_a | at_b) || store->buckets)
        return bd_mask_settle_draft(store, draft, root_or, result, err);
    store->stats.witness_hits++;
    *result = bd_store_keep_words(store, root_or, witness);
    return true;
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
