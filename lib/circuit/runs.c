#include "circuit/runs.h"

#include <string.h>

#include "circuit/buses.h"

static bool add_runs(bd_runs *runs, const bd_buses *buses, uint32_t b, bd_name_parts name,
                     bd_error *err)
{
    const bd_bus *bus = &buses->buses[b];
    bool is_whole = bus->low == 0 && bus->width > 1 && !bd_bus_has_gaps(bus);
    for (uint32_t start = 0, end; start < bus->width; start = end) {
        int32_t low = buses->index_of[bus->signals[start]], high = low;
        for (end = start + 1; end < bus->width && buses->index_of[bus->signals[end]] - 1 == high;
             end++)
            high++;
        uint32_t place = runs->starts[runs->count];
        memcpy(runs->signals + place, bus->signals + start, (end - start) * sizeof *runs->signals);
        runs->starts[runs->count + 1] = place + end - start;
        if (!bd_names_add_slice(&runs->slices, &name, low, high, err))
            return false;
        const char *label =
            is_whole ? bd_names_get(&buses->labels, b) : bd_names_get(&runs->slices, runs->count);
        if (!bd_names_add_string(&runs->labels, label, err))
            return false;
        runs->count++;
    }
    return true;
}

bool bd_runs_init(bd_runs *runs, const bd_names *names, bool timed, bd_error *err)
{
    *runs = (bd_runs){0};
    bd_buses buses;
    bool ok = bd_buses_init(&buses, names, timed, err) &&
              BD_ALLOC(runs->signals, names->count, err) &&
              BD_ALLOC_ZEROED(runs->starts, (size_t)names->count + 1, err);
    for (uint32_t b = 0; ok && b < buses.count; b++) {
        uint32_t first = buses.buses[b].signals[0];
        ok = add_runs(
            runs, &buses, b,
            bd_name_split(bd_names_get(names, first), bd_names_length(names, first), timed), err);
    }
    bd_buses_free(&buses);
    return ok;
}

void bd_runs_free(bd_runs *runs)
{
    free(runs->signals);
    free(runs->starts);
    bd_names_free(&runs->slices);
    bd_names_free(&runs->labels);
    *runs = (bd_runs){0};
}
