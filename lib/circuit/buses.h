/* buses.h: a list of names grouped into buses, for showing signals as words.
 * Invariant: every signal is in exactly one bus, buses go by their first signal, and a bus's
 * indices strictly ascend. So each cycle has buses of its own, a repeated name opens a further bus,
 * and a name without an index is a bus of one. */
#ifndef BD_CIRCUIT_BUSES_H
#define BD_CIRCUIT_BUSES_H

#include "circuit/name_parts.h"

typedef struct bd_bus {
    const uint32_t *signals; /* positions in the list, least significant first */
    uint32_t width;          /* how many */
    bool has_index;
    int32_t low, high; /* the first and last index; 0 without an index */
    uint32_t cycle;    /* or BD_NO_CYCLE */
} bd_bus;

typedef struct bd_buses {
    uint32_t count;
    bd_bus *buses;
    bd_names labels; /* for each bus: "key", "key@2", "acc.next" */
    bd_names slices; /* for each bus: "key[31:0]", "key[31:0]@2", "acc[7:0].next" */
    /* For each signal: */
    uint32_t *bus_of;
    int32_t *index_of;
    uint32_t *members; /* what `signals` point into */
} bd_buses;

/* `timed` is as for bd_name_split. On failure `buses` may still be freed. */
bool bd_buses_init(bd_buses *buses, const bd_names *names, bool timed, bd_error *err) BD_MUST_USE;
void bd_buses_free(bd_buses *buses); /* accepts a zeroed one */

static inline bool bd_bus_has_gaps(const bd_bus *bus)
{
    return (int64_t)bus->high - bus->low + 1 != bus->width;
}

#endif
