/* summary.h: the figures that describe a netlist as its file gives it. */
#ifndef BD_CIRCUIT_SUMMARY_H
#define BD_CIRCUIT_SUMMARY_H

#include "circuit/netlist.h"

/* The state bits that share a clock's name and a trigger. */
typedef struct bd_clock_domain {
    const char *clock; /* borrowed from the netlist; NULL if the file names none */
    bd_trigger trigger;
    uint32_t size;
} bd_clock_domain;

typedef struct bd_summary {
    /* The most gates of the file on any path from an input or state bit to an output. */
    uint32_t depth;
    bd_clock_domain *domains; /* by their first state bit */
    uint32_t domain_count;
    uint32_t *domain_of; /* for each state bit */
} bd_summary;

/* On failure `summary` may still be freed. */
bool bd_summarise(bd_summary *summary, const bd_netlist *netlist, bd_error *err) BD_MUST_USE;
void bd_summary_free(bd_summary *summary); /* accepts a zeroed one */

#endif
