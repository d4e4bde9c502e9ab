/* site.h: what one site does in one tier. It only reads, so sites may run in any order or at once.
 */
#ifndef BD_REWRITE_SITE_H
#define BD_REWRITE_SITE_H

#include "rewrite/round.h"
#include "rewrite/rules.h"

bd_emission bd_rewrite_site(const bd_rule_set *rules, const bd_rule_view *view,
                            const bd_round *round, uint32_t site);

#endif
