#include "circuit/buses.h"

#include <string.h>

#include "circuit/name_groups.h"

#define NO_BUS UINT32_MAX

static bd_name_parts parts_of(const bd_names *names, uint32_t signal, bool timed)
{
    return bd_name_split(bd_names_get(names, signal), bd_names_length(names, signal), timed);
}

static bool group_by_label(bd_name_groups *groups, const bd_names *names, bool timed, bd_error *err)
{
    bd_names label = {0};
    bool ok = true;
    for (uint32_t signal = 0; ok && signal < names->count; signal++) {
        bd_name_parts parts = parts_of(names, signal, timed);
        bd_member member = {.signal = signal, .index = parts.index};
        label.count = 0;
        ok = !parts.has_index ||
             (bd_names_add_bus(&label, &parts, err) &&
              bd_name_groups_add(groups, label.text, bd_names_length(&label, 0), member, err));
    }
    bd_names_free(&label);
    return ok && bd_name_groups_sort(groups, err);
}

/* The k-th signals of each index in a group make a bus. Until buses are numbered, it is known by
 * the place of the group's k-th member. */
static void mark_buses(bd_buses *buses, const bd_name_groups *groups)
{
    const bd_member *members = groups->members;
    size_t repeat = 0;
    for (size_t i = 0; i < groups->member_count; i++) {
        size_t start = groups->starts[members[i].group];
        repeat = i > start && members[i].index == members[i - 1].index ? repeat + 1 : 0;
        buses->bus_of[members[i].signal] = (uint32_t)(start + repeat);
        buses->index_of[members[i].signal] = members[i].index;
    }
}

static void number_buses(bd_buses *buses, uint32_t signal_count)
{
    uint32_t *number_of_mark = buses->members;
    memset(number_of_mark, 0xff, signal_count * sizeof *number_of_mark);
    for (uint32_t signal = 0; signal < signal_count; signal++) {
        uint32_t mark = buses->bus_of[signal];
        bool has_index = mark != NO_BUS;
        uint32_t number = has_index ? number_of_mark[mark] : NO_BUS;
        if (number == NO_BUS)
            number = buses->count++;
        if (has_index)
            number_of_mark[mark] = number;
        buses->bus_of[signal] = number;
        buses->buses[number].has_index = has_index;
        buses->buses[number].width++;
    }
}

static void append_signal(bd_buses *buses, uint32_t signal)
{
    bd_bus *bus = &buses->buses[buses->bus_of[signal]];
    buses->members[bus->signals - buses->members + bus->width++] = signal;
}

static void list_signals(bd_buses *buses, const bd_name_groups *groups, uint32_t signal_count)
{
    for (uint32_t b = 0, start = 0; b < buses->count; b++) {
        buses->buses[b].signals = buses->members + start;
        start += buses->buses[b].width;
        buses->buses[b].width = 0;
    }
    for (size_t i = 0; i < groups->member_count; i++)
        append_signal(buses, groups->members[i].signal);
    for (uint32_t signal = 0; signal < signal_count; signal++)
        if (!buses->buses[buses->bus_of[signal]].has_index)
            append_signal(buses, signal);
}

static bool describe_buses(bd_buses *buses, const bd_names *names, bool timed, bd_error *err)
{
    for (bd_bus *bus = buses->buses; bus < buses->buses + buses->count; bus++) {
        bd_name_parts parts = parts_of(names, bus->signals[0], timed);
        bus->low = parts.index;
        bus->high = buses->index_of[bus->signals[bus->width - 1]];
        bus->cycle = parts.cycle;
        if (!bd_names_add_bus(&buses->labels, &parts, err) ||
            !bd_names_add_slice(&buses->slices, &parts, bus->low, bus->high, err))
            return false;
    }
    return true;
}

bool bd_buses_init(bd_buses *buses, const bd_names *names, bool timed, bd_error *err)
{
    *buses = (bd_buses){0};
    bd_name_groups groups = {0};
    bool ok = BD_ALLOC_ZEROED(buses->buses, names->count, err) &&
              BD_ALLOC(buses->bus_of, names->count, err) &&
              BD_ALLOC_ZEROED(buses->index_of, names->count, err) &&
              BD_ALLOC(buses->members, names->count, err) &&
              group_by_label(&groups, names, timed, err);
    if (ok) {
        memset(buses->bus_of, 0xff, names->count * sizeof *buses->bus_of);
        mark_buses(buses, &groups);
        number_buses(buses, names->count);
        list_signals(buses, &groups, names->count);
    }
    bd_name_groups_free(&groups);
    return ok && describe_buses(buses, names, timed, err);
}

void bd_buses_free(bd_buses *buses)
{
    free(buses->buses);
    bd_names_free(&buses->labels);
    bd_names_free(&buses->slices);
    free(buses->bus_of);
    free(buses->index_of);
    free(buses->members);
    *buses = (bd_buses){0};
}
