#include <string.h>

#include "base/tests/check.h"
#include "circuit/buses.h"

/* Each bus as "SLICE=POSITION,POSITION", least significant first. */
static void check_buses(const char *const *list, bool timed, const char *expected)
{
    bd_error err;
    bd_names names = {0}, found = {0};
    bd_buses buses;
    for (; *list; list++)
        BD_CHECK_OK(bd_names_add_string(&names, *list, &err), err);
    BD_CHECK_OK(bd_buses_init(&buses, &names, timed, &err) && bd_names_add(&found, "", 0, &err),
                err);
    for (uint32_t b = 0; b < buses.count; b++) {
        const bd_bus *bus = &buses.buses[b];
        BD_CHECK_OK(bd_names_extend(&found, " ", b > 0, &err) &&
                        bd_names_extend(&found, bd_names_get(&buses.slices, b),
                                        bd_names_length(&buses.slices, b), &err),
                    err);
        for (uint32_t i = 0; i < bus->width; i++) {
            BD_CHECK(buses.bus_of[bus->signals[i]] == b);
            BD_CHECK_OK(bd_names_extend(&found, i ? "," : "=", 1, &err) &&
                            bd_names_extend_number(&found, bus->signals[i], &err),
                        err);
        }
    }
    BD_CHECK_THAT(!strcmp(found.text, expected), "found %s", found.text);
    bd_buses_free(&buses);
    bd_names_free(&names);
    bd_names_free(&found);
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

int main(void)
{
    check_buses((const char *const[]){NULL}, false, "");
    check_buses(NAMES("k[10]", "a", "k[9]", "k[-2]", "k"), false, "k[10:-2]=3,2,0 a=1 k=4");
    check_buses(NAMES("a", "a", "k[0]", "k[0]", "k[1]"), false, "a=0 a=1 k[1:0]=2,4 k[0]=3");
    check_buses(NAMES("q[0]", "q[0].next", "q[1].next"), false, "q[0]=0 q[1:0].next=1,2");
    check_buses(NAMES("k[0]@0", "k[0]@1", "k[1]@0", "k[1]"), true, "k[1:0]@0=0,2 k[0]@1=1 k[1]=3");
    check_buses(NAMES("k[0]@0", "k[1]@0"), false, "k[0]@0=0 k[1]@0=1");
    check_buses(NAMES("o[0] q[0]", "o[1]", "my bus[1]", "my bus[0]"), false,
                "o[1:0]=0,1 my bus[1:0]=3,2");
    check_buses(NAMES("m[1][0]", "m[1][1]", "m[2][0]"), false, "m[1][1:0]=0,1 m[2][0]=2");
    check_buses(NAMES("[0]", "[1]", "k[01]", "k[]", "k[-0]", "k[9999999999]"), false,
                "[0]=0 [1]=1 k[01]=2 k[]=3 k[-0]=4 k[9999999999]=5");
    return 0;
}
