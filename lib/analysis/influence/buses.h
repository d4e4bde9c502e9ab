/* buses.h: pair counts rolled up to lane bus by output bus. */
#ifndef BD_ANALYSIS_INFLUENCE_BUSES_H
#define BD_ANALYSIS_INFLUENCE_BUSES_H

#include "analysis/influence/influence.h"
#include "circuit/buses.h"

/* The counts are taken over all pairs of the two buses, so `least` is 0 unless each was seen. */
typedef struct bd_bus_counts {
    uint32_t output_bus, lane_bus;
    uint64_t pairs, seen;
    uint64_t least, greatest;
    double sum;
} bd_bus_counts;

typedef void bd_bus_counts_visitor(void *context, const bd_bus_counts *counts);

/* Visits each two buses with a pair seen, by output bus and then by lane bus. */
bool bd_influence_by_bus(const bd_influence *influence, const bd_buses *outputs,
                         const bd_buses *lanes, bd_bus_counts_visitor *visit, void *context,
                         bd_error *err) BD_MUST_USE;

#endif
