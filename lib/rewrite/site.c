#include "rewrite/site.h"

static bd_emission finished(void)
{
    return (bd_emission){.written = true};
}

static bd_emission waiting(bd_triple own)
{
    return (bd_emission){.right = {true, own}, .written = true};
}

static bd_emission asking_for(bd_triple step, bd_triple own)
{
    return (bd_emission){.left = {true, step}, .right = {true, own}, .written = true};
}

static bd_emission arriving_at(bd_triple root, bool negated, bd_triple own)
{
    if (bd_triple_key(root).word == bd_triple_key(own).word)
        return finished();
    return (bd_emission){.left = {true, root}, .negated = negated, .written = true};
}

static bd_old_ref value_of(bd_term term, const bd_old_ref *step_values)
{
    return term.is_step ? bd_old_not_if(step_values[term.step.index], term.step.negated) : term.old;
}

static bd_emission follow_plan(const bd_rule_set *rules, const bd_round *round,
                               const bd_rule_plan *plan, bd_triple own)
{
    const bd_ledger *ledger = round->ledger;
    if (!plan->result.is_step) {
        bd_old_ref result = plan->result.old;
        return arriving_at(bd_ledger_triple(ledger, bd_old_id(result)), bd_old_negated(result),
                           own);
    }
    bd_old_ref values[BD_RULE_PLAN_STEPS] = {0};
    for (unsigned i = 0;; i++) {
        const bd_rule_step *step = &plan->steps[i];
        bd_triple triple = {step->op, value_of(step->a, values), value_of(step->b, values)};
        bool negated = rules->normalize(&triple);
        if (i == plan->result.step.index)
            return arriving_at(triple, negated != plan->result.step.negated, own);
        /* A node left by an earlier round must be opened too, or the root would wait for ever. */
        uint32_t id = bd_ledger_find(ledger, bd_triple_key(triple));
        if (id == BD_NO_ID || round->status[id] == BD_SITE_UNSEEN)
            return asking_for(triple, own);
        values[i] = bd_old_not_if(bd_ledger_ref(ledger, id), negated);
    }
}

bd_emission bd_rewrite_site(const bd_rule_set *rules, const bd_rule_view *view,
                            const bd_round *round, uint32_t site)
{
    if (round->status[site] != BD_SITE_OPEN)
        return finished();
    bd_triple own = bd_ledger_triple(view->ledger, site), resolved = own;
    if (bd_round_awaited(round, site) != BD_NO_ID)
        return waiting(own);
    unsigned arity = bd_strata_arity(&view->ledger->strata, site);
    if (arity > 0)
        resolved.a = bd_old_through(view->resolved, own.a);
    if (arity > 1)
        resolved.b = bd_old_through(view->resolved, own.b);

    bd_rule_plan plan;
    plan.step_count = 0;
    if (rules->match(rules, view, site, resolved, &plan))
        return follow_plan(rules, round, &plan, own);
    bool negated = rules->normalize(&resolved);
    return arriving_at(resolved, negated, own);
}
