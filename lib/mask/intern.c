#include "mask/intern.h"

#include <string.h>

#include "base/hash.h"

typedef struct content {
    const void *bytes;
    size_t size;
} content;

static content content_of(const bd_store *store, bd_handle handle)
{
    if (bd_handle_kind(handle) == BD_DENSE)
        return (content){bd_store_words(store, handle), store->words * sizeof(uint64_t)};
    return (content){bd_store_lanes(store, handle),
                     bd_store_entry(store, handle)->lane_count * sizeof(uint32_t)};
}

static bd_mask_entry *entry_of(const bd_store *store, bd_handle handle)
{
    return &store->entries[handle >> 2];
}

static bd_handle *bucket_of(const bd_store *store, bd_handle handle)
{
    return &store->buckets[entry_of(store, handle)->hash & (store->bucket_count - 1)];
}

static void insert(bd_store *store, bd_handle handle)
{
    bd_handle *bucket = bucket_of(store, handle);
    entry_of(store, handle)->chain = *bucket;
    *bucket = handle;
}

bool bd_intern_reserve(bd_store *store, bd_error *err)
{
    if (store->entry_count < store->bucket_count)
        return true;
    size_t old_count = store->bucket_count, count = BD_MAX(2 * old_count, 16);
    bd_handle *old = store->buckets, *buckets;
    if (!BD_ALLOC_ZEROED(buckets, count, err))
        return false;
    store->buckets = buckets;
    store->bucket_count = count;
    for (size_t b = 0; b < old_count; b++) {
        for (bd_handle handle = old[b], next; handle; handle = next) {
            next = entry_of(store, handle)->chain;
            insert(store, handle);
        }
    }
    free(old);
    return true;
}

bd_handle bd_intern(bd_store *store, bd_handle fresh)
{
    content wanted = content_of(store, fresh);
    uint32_t hash = (uint32_t)bd_hash_stable(0, wanted.bytes, wanted.size);
    entry_of(store, fresh)->hash = hash;
    for (bd_handle held = *bucket_of(store, fresh); held; held = entry_of(store, held)->chain) {
        const bd_mask_entry *entry = entry_of(store, held);
        /* A mask that waits to be reclaimed is not brought back. */
        if (entry->hash != hash || !entry->references ||
            bd_handle_kind(held) != bd_handle_kind(fresh))
            continue;
        content found = content_of(store, held);
        if (found.size == wanted.size && memcmp(found.bytes, wanted.bytes, found.size) == 0)
            return held;
    }
    insert(store, fresh);
    return fresh;
}

void bd_intern_forget(bd_store *store, bd_handle handle)
{
    bd_handle *link = bucket_of(store, handle);
    while (*link != handle)
        link = &entry_of(store, *link)->chain;
    *link = entry_of(store, handle)->chain;
}
