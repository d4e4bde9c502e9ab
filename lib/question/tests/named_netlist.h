/* named_netlist.h: circuits that matter only for their names, for tests of selectors and vectors.
 * Both functions abort if memory runs out. */
#ifndef BD_QUESTION_TESTS_NAMED_NETLIST_H
#define BD_QUESTION_TESTS_NAMED_NETLIST_H

#include "circuit/netlist.h"

/* Each argument lists names split by '|'. `inits` has '0', '1' or 'x' for each state bit.
 * There is one buffer for each net, and every output is the constant 0. */
bd_netlist *bd_named_netlist(const char *inputs, const char *states, const char *inits,
                             const char *outputs, const char *nets);

/* Has buses with gaps and offsets, repeats, aliases, and names that look like syntax. */
bd_netlist *bd_awkward_netlist(void);

/* Adds the names of such a list. */
void bd_add_listed_names(bd_names *names, const char *list);

#endif
