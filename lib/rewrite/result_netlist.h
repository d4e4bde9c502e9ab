/* result_netlist.h: a rewritten circuit with its source's names, state and clocks around it.
 * Derivatives have no next state, so there the state bits become plain inputs. */
#ifndef BD_REWRITE_RESULT_NETLIST_H
#define BD_REWRITE_RESULT_NETLIST_H

#include "circuit/netlist.h"
#include "rewrite/rewrite.h"

/* Has the names and the inputs, and no logic yet. Derivatives are named d(OUTPUT)/d(INPUT). */
bd_netlist *bd_result_netlist_new(const bd_netlist *source, const bd_rewrite_params *params,
                                  bd_error *err);
/* Adds the logic, from a ledger that passes V1 to V4. Gates that make a clock or a reset value are
 * no part of any output, and are copied from the source as they are. */
bool bd_result_netlist_fill(bd_netlist *result, const bd_netlist *source,
                            const bd_rewritten *rewritten, bd_error *err) BD_MUST_USE;

#endif
