/* guarded_rules.h: circuit rules that pay only if the gates that they replace have no other reader.
 * They match the circuit as it stood when the round began, where fanouts are known, and build over
 * the results of the pattern's leaves. A round in which one applies lowers the number of live
 * gates, or keeps that and lowers the number of ANDs.
 * The rules and their order define 'simplify', whose results are fixed for good. */
#ifndef BD_REWRITE_GUARDED_RULES_H
#define BD_REWRITE_GUARDED_RULES_H

#include "rewrite/live.h"
#include "rewrite/rules.h"

extern const bd_rule_set bd_guarded_rules;

bool bd_any_guarded_rule_applies(const bd_ledger *ledger, const bd_live_set *live);

#endif
