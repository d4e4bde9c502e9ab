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

/* The same mixing behind a gate for each pair of inputs. Those gates are stems with like cones, and
 * the later ones read the one before, so that a team has seeds in its own cone. */
bd_netlist *bd_paired_mixer_netlist(uint64_t seed);

/* A chain of XORs over `length` inputs, ANDed with one more input for each output. */
bd_netlist *bd_parity_netlist(uint32_t length, uint32_t outputs);

#endif
