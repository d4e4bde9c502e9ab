/* Random operations on a pool of masks, each checked against plain arrays of bits. */
#include <string.h>

#include "base/bits.h"
#include "base/random.h"
#include "base/tests/check.h"
#include "mask/algebra.h"
#include "mask/tests/store_audit.h"

enum { POOL = 24, MOST_WORDS = 80, STEPS = 1500 };

typedef struct held {
    bd_handle handle;
    uint64_t bits[MOST_WORDS];
} held;

/* Few lanes from a narrow range, so that masks often meet, cancel and repeat. */
static held random_mask(bd_random *random, bd_store *store)
{
    held mask = {0};
    uint32_t range = bd_random_below(random, 2) ? store->lane_count : BD_MIN(store->lane_count, 6);
    uint32_t most = bd_random_below(random, 4) ? store->sparse_limit : 3 * store->sparse_limit;
    for (uint32_t left = 1 + bd_random_below(random, most); left; left--)
        bd_set_bit(mask.bits, store->lane_count - 1 - bd_random_below(random, range));
    uint32_t lanes[64 * MOST_WORDS], count = 0;
    for (uint32_t k = 0; k < store->lane_count; k++)
        if (bd_bit(mask.bits, k))
            lanes[count++] = k;
    bd_error err;
    BD_CHECK_OK(bd_mask_from_lanes(store, lanes, count, &mask.handle, &err), err);
    return mask;
}

/* If `a` is being given up, it may be written over, and then it has no handle left. */
static held combined(bd_store *store, bd_mask_op op, held *a, const held *b, bool given_up)
{
    held mask = {0};
    for (size_t w = 0; w < store->words; w++) {
        uint64_t x = a->bits[w], y = b->bits[w];
        uint64_t by_op[] = {0, x & ~y, ~x & y, x ^ y, x & y, x, y, x | y};
        mask.bits[w] = by_op[op];
    }
    if (given_up && bd_mask_may_overwrite(store, a->handle, b->handle)) {
        mask.handle = bd_mask_overwrite(store, op, a->handle, b->handle);
        a->handle = BD_NONE;
        return mask;
    }
    bd_error err;
    BD_CHECK_OK(bd_mask_combine(store, op, a->handle, b->handle, &mask.handle, &err), err);
    return mask;
}

/* Every mask is loaded after every step, so one that compaction or reuse has spoilt is seen. */
static void check_pool(const bd_store *store, const held *pool, const held *newest)
{
    static const uint64_t zero[MOST_WORDS];
    uint64_t stored = 0;
    for (size_t i = 0; i < POOL; i++) {
        uint64_t loaded[MOST_WORDS] = {0};
        bd_store_load(store, pool[i].handle, loaded);
        BD_CHECK(memcmp(loaded, pool[i].bits, sizeof loaded) == 0);
        BD_CHECK((pool[i].handle == BD_NONE) == (memcmp(loaded, zero, sizeof zero) == 0));
        if (store->buckets && memcmp(loaded, newest->bits, sizeof loaded) == 0)
            BD_CHECK(pool[i].handle == newest->handle);
        stored += bd_handle_is_stored(pool[i].handle);
    }
    BD_CHECK(bd_store_audit(store) == stored);
}

static void run_pool(bd_store *store, const bd_store_params *params)
{
    bd_error err;
    bd_random random = {params->lane_count};
    held pool[POOL] = {0};
    BD_CHECK_OK(bd_store_reset(store, params, &err), err);
    for (unsigned step = 0; step < STEPS; step++) {
        held *a = &pool[bd_random_below(&random, POOL)];
        const held *b = &pool[bd_random_below(&random, POOL)];
        held *target = step % 3 ? &pool[bd_random_below(&random, POOL)] : a;
        held fresh =
            a->handle && b->handle && bd_random_below(&random, 4)
                ? combined(store, bd_random_below(&random, BD_MASK_OR + 1), a, b, target == a)
                : random_mask(&random, store);
        bd_store_release(store, target->handle);
        *target = fresh;
        check_pool(store, pool, target);
    }
    for (size_t i = 0; i < POOL; i++)
        bd_store_release(store, pool[i].handle);
    bd_store_reclaim(store);
    BD_CHECK(bd_store_audit(store) == 0 && store->free_row_count == store->row_count);
    BD_CHECK(store->hole_size == store->list_used);
}

/* Among so many different masks, some have the same 32-bit hash. */
static void interning_compares_more_than_hashes(bd_store *store, bd_store_params params)
{
    bd_error err;
    params.lane_count = 800;
    params.intern = true;
    BD_CHECK_OK(bd_store_reset(store, &params, &err), err);
    bool collided = false;
    for (uint32_t high = 1; high < params.lane_count; high++) {
        for (uint32_t low = 0; low < high; low++) {
            uint32_t lanes[] = {low, high};
            bd_handle handle;
            BD_CHECK_OK(bd_mask_from_lanes(store, lanes, 2, &handle, &err), err);
            BD_CHECK(memcmp(bd_store_lanes(store, handle), lanes, sizeof lanes) == 0);
            const bd_mask_entry *entry = bd_store_entry(store, handle);
            collided |= entry->chain && bd_store_entry(store, entry->chain)->hash == entry->hash;
        }
    }
    BD_CHECK(collided);
}

int main(void)
{
    static const uint32_t widths[] = {1, 63, 65, 512, 513, 5000};
    bd_error err;
    bd_store store = {0};
    bd_store_params params = {.kernels = bd_kernels_select(BD_KERNEL_AUTO, &err),
                              .budget = SIZE_MAX};
    for (size_t i = 0; i < 2 * BD_COUNT_OF(widths); i++) {
        params.lane_count = widths[i / 2];
        params.intern = i % 2;
        run_pool(&store, &params);
    }
    BD_CHECK(store.stats.compactions && store.stats.intern_hits && store.stats.zero_results);
    BD_CHECK(store.stats.overwritten_masks);
    interning_compares_more_than_hashes(&store, params);
    bd_store_free(&store);
    return 0;
}
