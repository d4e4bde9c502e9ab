/* shaped_netlists.h: random circuits with the structure that stems and teams need. */
#ifndef BD_EVAL_TESTS_SHAPED_NETLISTS_H
#define BD_EVAL_TESTS_SHAPED_NETLISTS_H

#include "circuit/tests/random_netlist.h"

/* Inputs funnel through a tree, bushy or deep, into a wide cone. The first outputs join two nodes
 * from anywhere, so that some stems have side paths that meet their cones and some do not. */
bd_netlist *bd_funnel_netlist(uint64_t seed);

/* Each layer mixes all of the one before, as a cipher does, so that neighbouring lanes have nearly
 * the same cone. Some circuits then narrow to one gate before a wide cone, which makes it a stem.
 */
bd_netlist *bd_mixer_netlist(uint64_t seed);

#endif
