#include "rewrite/tests/eager.h"

#include "base/tests/check.h"

enum { MOST_NODES = 1 << 14 };

typedef struct eager {
    const bd_rule_set *rules;
    bd_ledger ledger;
    bd_rule_view view;
    bool done[MOST_NODES];
    bd_old_ref resolved[MOST_NODES];
} eager;

static bd_old_ref intern(eager *e, bd_triple triple)
{
    bd_error err;
    bool negated = e->rules->normalize(&triple);
    bd_ledger_key key = bd_triple_key(triple);
    if (bd_ledger_find(&e->ledger, key) == BD_NO_ID)
        BD_CHECK_OK(bd_ledger_append(&e->ledger, &key, 1, 0, &err) &&
                        bd_ledger_index(&e->ledger, &err),
                    err);
    BD_CHECK(bd_ledger_size(&e->ledger) <= MOST_NODES);
    return bd_old_not_if(bd_ledger_ref(&e->ledger, bd_ledger_find(&e->ledger, key)), negated);
}

static bd_old_ref rewrite(eager *e, bd_old_ref ref);

static bd_old_ref value_of(bd_term term, const bd_old_ref *steps)
{
    return term.is_step ? bd_old_not_if(steps[term.step.index], term.step.negated) : term.old;
}

static bd_old_ref build(eager *e, const bd_rule_plan *plan)
{
    bd_old_ref steps[BD_RULE_PLAN_STEPS];
    for (unsigned i = 0; i < plan->step_count; i++) {
        const bd_rule_step *step = &plan->steps[i];
        steps[i] =
            intern(e, (bd_triple){step->op, value_of(step->a, steps), value_of(step->b, steps)});
        if (!e->rules->results_are_final)
            rewrite(e, steps[i]);
    }
    return value_of(plan->result, steps);
}

static bd_old_ref rewrite(eager *e, bd_old_ref ref)
{
    uint32_t id = bd_old_id(ref);
    if (!e->done[id]) {
        bd_triple triple = bd_ledger_triple(&e->ledger, id);
        if (bd_strata_arity(&e->ledger.strata, id) > 0)
            triple.a = rewrite(e, triple.a);
        if (bd_strata_arity(&e->ledger.strata, id) > 1)
            triple.b = rewrite(e, triple.b);
        bd_rule_plan plan = {0};
        bd_old_ref result = e->rules->match(e->rules, &e->view, id, triple, &plan)
                                ? build(e, &plan)
                                : intern(e, triple);
        bool stands = e->rules->results_are_final || bd_old_id(result) == id;
        e->resolved[id] = stands ? result : rewrite(e, result);
        e->done[id] = true;
    }
    return bd_old_through(e->resolved, ref);
}

static void copy_ledger(bd_ledger *copy, const bd_ledger *ledger)
{
    bd_error err;
    uint32_t leaves = ledger->strata.records[0].count;
    BD_CHECK_OK(bd_ledger_init(copy, ledger->strata.ops, leaves - 1, 0, &err), err);
    for (uint32_t id = leaves; id < bd_ledger_size(ledger); id++) {
        bd_ledger_key key = bd_triple_key(bd_ledger_triple(ledger, id));
        BD_CHECK_OK(bd_ledger_append(copy, &key, 1, 0, &err), err);
    }
    BD_CHECK_OK(bd_ledger_index(copy, &err), err);
}

/* Maps each of the machine's nodes to the eager one of the same shape. The ledgers are free of
 * repeats, so if they are equally large this is a bijection. */
static void find_renaming(const eager *e, const bd_ledger *ledger, bd_old_ref *images)
{
    BD_CHECK_THAT(bd_ledger_size(ledger) == bd_ledger_size(&e->ledger), "%u nodes, but %u eagerly",
                  bd_ledger_size(ledger), bd_ledger_size(&e->ledger));
    for (uint32_t id = 0; id < bd_ledger_size(ledger); id++) {
        bd_triple triple = bd_ledger_triple(ledger, id);
        if (bd_strata_arity(&ledger->strata, id) > 0)
            triple.a = bd_old_through(images, triple.a);
        if (bd_strata_arity(&ledger->strata, id) > 1)
            triple.b = bd_old_through(images, triple.b);
        BD_CHECK(!e->rules->normalize(&triple));
        uint32_t image = bd_ledger_find(&e->ledger, bd_triple_key(triple));
        BD_CHECK_THAT(image != BD_NO_ID, "node %u has no eager counterpart", id);
        images[id] = bd_ledger_ref(&e->ledger, image);
    }
}

void bd_check_round_against_eager(bd_machine *machine, const bd_rule_set *rules)
{
    bd_error err;
    eager *e;
    bd_old_ref *roots, *images;
    BD_CHECK(bd_ledger_size(&machine->ledger) <= MOST_NODES);
    BD_CHECK_OK(BD_ALLOC_ZEROED(e, 1, &err) && BD_ALLOC(roots, machine->root_count, &err), err);
    e->rules = rules;
    e->view = (bd_rule_view){&e->ledger, e->resolved, machine->live.fanouts};
    copy_ledger(&e->ledger, &machine->ledger);
    for (size_t r = 0; r < machine->root_count; r++)
        roots[r] = rewrite(e, bd_machine_root(machine, r));

    BD_CHECK_OK(bd_machine_run_round(machine, rules, &err), err);
    BD_CHECK_OK(BD_ALLOC(images, bd_ledger_size(&machine->ledger), &err), err);
    find_renaming(e, &machine->ledger, images);
    for (size_t r = 0; r < machine->root_count; r++)
        BD_CHECK_THAT(bd_old_same(bd_old_through(images, bd_machine_root(machine, r)), roots[r]),
                      "root %zu differs", r);
    bd_ledger_free(&e->ledger);
    free(images);
    free(roots);
    free(e);
}
