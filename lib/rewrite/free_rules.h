/* free_rules.h: circuit rules that can never add a gate, and so need no guard.
 * Each sees resolved operands and yields at most one gate, which is a site in its turn. Each makes
 * the term smaller when unfolded into a tree, which is why a round ends.
 * The rules and their order define 'simplify', whose results are fixed for good. */
#ifndef BD_REWRITE_FREE_RULES_H
#define BD_REWRITE_FREE_RULES_H

#include "rewrite/rules.h"

extern const bd_rule_set bd_free_rules;

#endif
