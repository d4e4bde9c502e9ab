/* store.h: masks across lanes, held by handle.
 * Invariant: a handle is BD_NONE exactly when its mask is zero. A mask changes only when its sole
 * holder gives it up, its padding is zero, and it is reclaimed some time after its last release. */
#ifndef BD_MASK_STORE_H
#define BD_MASK_STORE_H

#include <assert.h>

#include "base/alloc.h"
#include "mask/kernels.h"

/* The kind, in the low two bits, under a lane (SINGLE) or an entry's number (SPARSE, DENSE). */
typedef uint32_t bd_handle;

typedef enum bd_mask_kind { BD_NONE, BD_SINGLE, BD_SPARSE, BD_DENSE } bd_mask_kind;

enum { BD_RECLAIM_BATCH = 16 };

typedef struct bd_mask_entry {
    uint64_t root_or;    /* the OR of the mask's words; exact, so never 0 */
    uint32_t references; /* 0 if the entry is free or waits to be */
    uint32_t place;      /* DENSE: its row. SPARSE: where its lanes start. Free: the next free. */
    union {
        uint32_t lane_count; /* SPARSE */
        uint32_t witness;    /* DENSE: a word that is not zero */
    };
    uint32_t hash;   /* these two are used when interning */
    bd_handle chain; /* the next mask in the same bucket */
} bd_mask_entry;

typedef struct bd_store_stats {
    uint64_t single_masks, sparse_masks, dense_masks, overwritten_masks;
    uint64_t zero_results, witness_hits, intern_hits, cancellations;
    uint64_t reclaim_batches, holes, compactions;
} bd_store_stats;

typedef struct bd_store {
    const bd_kernels *kernels;
    uint32_t lane_count;
    uint32_t sparse_limit; /* the most lanes in a SPARSE mask */
    size_t words;          /* of a DENSE mask, in whole chunks */
    size_t budget;         /* growing past this many bytes fails and sets over_budget */
    bool over_budget;

    bd_mask_entry *entries; /* entry 0 is unused */
    size_t entry_count, entry_capacity;
    uint32_t free_entry;

    uint64_t *rows;
    uint32_t *free_rows;
    size_t row_count, row_capacity, free_row_count, free_row_capacity;

    /* Each SPARSE mask is its entry's number (0 in a hole), its length, and its ascending lanes. */
    uint32_t *lists;
    size_t list_used, list_capacity, hole_size;

    bd_handle waiting[BD_RECLAIM_BATCH];
    unsigned waiting_count;

    bd_handle *buckets; /* NULL unless interning */
    size_t bucket_count;

    bd_store_stats stats;
} bd_store;

typedef struct bd_store_params {
    const bd_kernels *kernels;
    uint32_t lane_count;
    size_t budget;
    bool intern; /* equal masks then have equal handles */
} bd_store_params;

/* Drops all masks of a zeroed or used store, but keeps its statistics. */
bool bd_store_reset(bd_store *store, const bd_store_params *params, bd_error *err) BD_MUST_USE;
void bd_store_free(bd_store *store);

static inline bd_mask_kind bd_handle_kind(bd_handle handle)
{
    return handle & 3;
}

static inline bool bd_handle_is_stored(bd_handle handle)
{
    return handle & 2;
}

static inline bd_handle bd_single(uint32_t lane)
{
    return lane << 2 | BD_SINGLE;
}

static inline uint32_t bd_single_lane(bd_handle handle)
{
    return handle >> 2;
}

static inline bd_mask_entry *bd_store_entry(const bd_store *store, bd_handle handle)
{
    assert(bd_handle_is_stored(handle) && store->entries[handle >> 2].references);
    return &store->entries[handle >> 2];
}

/* The pointers from these two last until the next mask is drafted. */
static inline const uint64_t *bd_store_words(const bd_store *store, bd_handle dense)
{
    return store->rows + bd_store_entry(store, dense)->place * store->words;
}

static inline const uint32_t *bd_store_lanes(const bd_store *store, bd_handle sparse)
{
    return store->lists + bd_store_entry(store, sparse)->place;
}

/* Writes the mask of any handle as `words` words. */
void bd_store_load(const bd_store *store, bd_handle handle, uint64_t *mask);

/* Reclaims the masks that wait. Their room becomes holes, which are reused or compacted later. */
void bd_store_reclaim(bd_store *store);

static inline void bd_store_free_later(bd_store *store, bd_handle handle)
{
    store->waiting[store->waiting_count++] = handle;
    if (store->waiting_count == BD_RECLAIM_BATCH)
        bd_store_reclaim(store);
}

static inline void bd_store_retain(bd_store *store, bd_handle handle)
{
    if (bd_handle_is_stored(handle))
        bd_store_entry(store, handle)->references++;
}

static inline void bd_store_release(bd_store *store, bd_handle handle)
{
    if (bd_handle_is_stored(handle) && !--bd_store_entry(store, handle)->references)
        bd_store_free_later(store, handle);
}

/* A mask is made by writing a draft and then keeping it, which gives a handle with one reference.
 * A draft that turns out to be zero is just left. Drafting returns NULL on failure, and may move
 * the stored masks; keeping cannot fail. */
uint32_t *bd_store_draft_lanes(bd_store *store, size_t most, bd_error *err);
/* Up to sparse_limit ascending lanes; none gives BD_NONE. */
bd_handle bd_store_keep_lanes(bd_store *store, uint32_t count);

/* What follows is the same for DENSE masks, and is inline because it runs for every gate. */
bool bd_store_reserve_row(bd_store *store, bd_error *err) BD_MUST_USE;
/* Gives back a mask just kept, and a reference to an older one, if that is equal to it. */
bd_handle bd_store_intern(bd_store *store, bd_handle fresh);

static inline uint64_t *bd_store_draft_words(bd_store *store, bd_error *err)
{
    if (!(store->free_entry && store->free_row_count) && !bd_store_reserve_row(store, err))
        return NULL;
    return store->rows + store->free_rows[store->free_row_count - 1] * store->words;
}

static inline bd_handle bd_store_take_entry(bd_store *store, bd_mask_kind kind, uint64_t root_or,
                                            uint32_t place)
{
    uint32_t number = store->free_entry;
    bd_mask_entry *entry = &store->entries[number];
    store->free_entry = entry->place;
    entry->root_or = root_or;
    entry->references = 1;
    entry->place = place;
    return number << 2 | kind;
}

static inline bd_handle bd_store_keep_words(bd_store *store, uint64_t root_or, uint32_t witness)
{
    uint32_t row = store->free_rows[--store->free_row_count];
    assert(root_or && store->rows[row * store->words + witness]);
    bd_handle handle = bd_store_take_entry(store, BD_DENSE, root_or, row);
    bd_store_entry(store, handle)->witness = witness;
    store->stats.dense_masks++;
    return store->buckets ? bd_store_intern(store, handle) : handle;
}

#endif
