#include "mask/tests/store_audit.h"

#include "base/bits.h"
#include "base/tests/check.h"

static void audit_list(const bd_store *store, const bd_mask_entry *entry, const uint32_t *lanes)
{
    uint64_t root = 0;
    BD_CHECK(entry->lane_count >= 2 && entry->lane_count <= store->sparse_limit);
    for (uint32_t i = 0; i < entry->lane_count; i++) {
        BD_CHECK(lanes[i] < store->lane_count && (!i || lanes[i - 1] < lanes[i]));
        root |= UINT64_C(1) << lanes[i] % 64;
    }
    BD_CHECK(root == entry->root_or);
}

/* Marks the entries that own a list, and returns how many they are. */
static size_t audit_lists(const bd_store *store, bool *is_list)
{
    size_t count = 0, holes = 0;
    for (size_t at = 0; at < store->list_used; at += 2 + store->lists[at + 1]) {
        uint32_t owner = store->lists[at];
        if (!owner) {
            holes += 2 + store->lists[at + 1];
            continue;
        }
        BD_CHECK(!is_list[owner] && store->entries[owner].place == at + 2);
        audit_list(store, &store->entries[owner], store->lists + at + 2);
        is_list[owner] = true;
        count++;
    }
    BD_CHECK(holes == store->hole_size);
    return count;
}

static void audit_row(const bd_store *store, const bd_mask_entry *entry)
{
    const uint64_t *words = store->rows + entry->place * store->words;
    uint64_t root = 0;
    for (size_t w = 0; w < store->words; w++) {
        BD_CHECK(!(words[w] & ~bd_bits_below(store->lane_count, w)));
        root |= words[w];
    }
    BD_CHECK(root && root == entry->root_or && words[entry->witness]);
    for (size_t f = 0; f < store->free_row_count; f++)
        BD_CHECK(store->free_rows[f] != entry->place);
}

uint64_t bd_store_audit(const bd_store *store)
{
    bool *is_list = calloc(store->entry_count, sizeof *is_list);
    BD_CHECK(is_list);
    size_t lists = audit_lists(store, is_list), taken = store->waiting_count, free_entries = 0;
    uint64_t references = 0;
    for (size_t e = 1; e < store->entry_count; e++) {
        references += store->entries[e].references;
        taken += store->entries[e].references > 0;
        if (store->entries[e].references && !is_list[e])
            audit_row(store, &store->entries[e]);
    }
    for (uint32_t e = store->free_entry; e; e = store->entries[e].place)
        free_entries++;
    BD_CHECK(1 + taken + free_entries == store->entry_count);
    BD_CHECK(taken - lists + store->free_row_count == store->row_count);
    size_t interned = 0;
    for (size_t b = 0; b < store->bucket_count; b++)
        for (bd_handle held = store->buckets[b]; held; held = store->entries[held >> 2].chain)
            interned++;
    BD_CHECK(!store->buckets || interned == taken);
    free(is_list);
    return references;
}
