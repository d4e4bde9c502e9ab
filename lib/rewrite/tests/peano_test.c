/* The machine knows nothing of circuits: it also does arithmetic on zero, suc, add and mul. */
#include "base/tests/check.h"
#include "rewrite/tests/eager.h"

enum { ZERO = BD_LEDGER_CONST, SUC = BD_LEDGER_FIRST_OP, ADD, MUL };

static const bd_ledger_op ops[] = {
    [ZERO] = {"zero", 0}, [SUC] = {"suc", 1}, [ADD] = {"add", 2}, [MUL] = {"mul", 2}};

static bool leave_as_it_is(bd_triple *triple)
{
    (void)triple;
    return false;
}

/* add(zero, y) -> y, add(suc x, y) -> suc(add(x, y)),
 * mul(zero, y) -> zero, mul(suc x, y) -> add(y, mul(x, y)) */
static bool match(const bd_rule_set *rules, const bd_rule_view *view, uint32_t site,
                  bd_triple resolved, bd_rule_plan *plan)
{
    (void)rules;
    (void)site;
    if (resolved.op != ADD && resolved.op != MUL)
        return false;
    bd_triple first = bd_ledger_triple(view->ledger, bd_old_id(resolved.a));
    if (first.op == ZERO)
        return bd_rule_yield_old(plan, resolved.op == ADD ? resolved.b : resolved.a);
    bd_term y = bd_term_of(resolved.b);
    bd_term rest = bd_rule_binary(plan, resolved.op, bd_term_of(first.a), y);
    return bd_rule_yield(plan, resolved.op == ADD ? bd_rule_unary(plan, SUC, rest)
                                                  : bd_rule_binary(plan, ADD, y, rest));
}

static const bd_rule_set peano = {.normalize = leave_as_it_is, .match = match};

static bd_old_ref node(bd_machine *machine, uint32_t op, bd_old_ref a, bd_old_ref b)
{
    bd_error err;
    bd_old_ref result;
    BD_CHECK_OK(
        bd_machine_intern(machine, leave_as_it_is, &(bd_triple){op, a, b}, 1, &result, &err), err);
    return result;
}

static bd_old_ref numeral(bd_machine *machine, unsigned value)
{
    bd_old_ref ref = BD_OLD_ZERO;
    while (value--)
        ref = node(machine, SUC, ref, BD_OLD_ZERO);
    return ref;
}

static void check_valid(const bd_machine *machine)
{
    bd_error err;
    bd_validation validations[BD_VALIDATOR_COUNT];
    bd_ledger_evidence evidence = {.strata = &machine->ledger.strata, .audit = &machine->audit};
    BD_CHECK_OK(bd_validate_ledger(&evidence, validations, &err), err);
    BD_CHECK(!bd_any_validator_failed(validations));
}

/* Returns the number of tiers. */
static uint64_t check_result(uint32_t op, unsigned x, unsigned y, bool dense)
{
    bd_error err;
    bd_machine machine;
    bd_machine_options options = {.threads = 1, .dense = dense};
    BD_CHECK_OK(bd_machine_init(&machine, &options, ops, 0, 0, &err), err);
    bd_old_ref first = numeral(&machine, x), second = numeral(&machine, y);
    bd_old_ref root = node(&machine, op, first, second);
    BD_CHECK_OK(bd_machine_set_roots(&machine, &root, 1, &err), err);
    bd_check_round_against_eager(&machine, &peano);
    check_valid(&machine);
    /* One term has one id, so the result is the numeral exactly if it is the same node. */
    bd_old_ref expected = numeral(&machine, op == ADD ? x + y : x * y);
    BD_CHECK_THAT(bd_old_same(bd_machine_root(&machine, 0), expected), "%s %u %u", ops[op].name, x,
                  y);
    uint64_t tiers = machine.tiers;
    bd_machine_free(&machine);
    return tiers;
}

int main(void)
{
    for (uint32_t op = ADD; op <= MUL; op++)
        for (unsigned x = 0; x <= 6; x++)
            for (unsigned y = 0; y <= 6; y++)
                BD_CHECK(check_result(op, x, y, false) == check_result(op, x, y, true));
    /* These counts come from an independent implementation of the same machine. */
    BD_CHECK(check_result(MUL, 3, 3, false) == 35);
    BD_CHECK(check_result(MUL, 12, 12, false) == 458);
    return 0;
}
