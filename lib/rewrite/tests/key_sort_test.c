/* The sort is right on both sides of the switch to radix passes, whichever bits vary. */
#include "base/random.h"
#include "base/tests/check.h"
#include "rewrite/key_sort.h"

enum { MOST = 300 };

static void check_sort(bd_random *random, uint32_t count, uint64_t varying)
{
    bd_tagged_key items[MOST], spare[MOST];
    uint64_t words[MOST], fixed = bd_random_next(random);
    bool met[MOST] = {false};
    for (uint32_t i = 0; i < count; i++) {
        words[i] = fixed ^ (bd_random_next(random) & varying);
        items[i] = (bd_tagged_key){{words[i]}, i};
    }
    const bd_tagged_key *sorted = bd_sort_keys(items, spare, count);
    for (uint32_t i = 0; i < count; i++) {
        BD_CHECK(i == 0 || sorted[i - 1].key.word <= sorted[i].key.word);
        BD_CHECK(sorted[i].key.word == words[sorted[i].origin] && !met[sorted[i].origin]);
        met[sorted[i].origin] = true;
    }
}

int main(void)
{
    const uint64_t masks[] = {0, 1, 0x1ff, UINT64_C(0x8000000100000081), UINT64_MAX};
    bd_random random = {1};
    for (uint32_t count = 0; count <= MOST; count++)
        for (size_t m = 0; m < BD_COUNT_OF(masks); m++)
            check_sort(&random, count, masks[m]);
    return 0;
}
