#include "circuit/number_map.h"

#include "base/tests/check.h"

enum { COUNT = 5000 };

/* Entry k, from 1, has the number first + k * step, modulo 2^64. */
static void check_sequence(uint64_t first, uint64_t step)
{
    bd_number_map map = {0};
    bd_error err;
    for (bd_ref k = 1; k <= COUNT; k++) {
        BD_CHECK(bd_number_map_get(&map, first + k * step) == BD_FALSE);
        BD_CHECK_OK(bd_number_map_put(&map, first + k * step, k, &err), err);
    }
    for (bd_ref k = 1; k <= COUNT; k++)
        BD_CHECK(bd_number_map_get(&map, first + k * step) == k);
    BD_CHECK(map.dense_capacity < 64 * COUNT);
    bd_number_map_free(&map);
}

int main(void)
{
    check_sequence(0, 1);
    check_sequence(COUNT, (uint64_t)-1);
    check_sequence(20000, 1);
    check_sequence(0, UINT64_C(1) << 40);
    return 0;
}
