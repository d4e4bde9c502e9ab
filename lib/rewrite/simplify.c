#include "rewrite/simplify.h"

#include "rewrite/circuit_ops.h"
#include "rewrite/free_rules.h"
#include "rewrite/guarded_rules.h"

bd_live_size bd_machine_live_size(const bd_machine *machine)
{
    const bd_strata *strata = &machine->ledger.strata;
    uint32_t ands = bd_live_set_count_op(&machine->live, strata, BD_LEDGER_AND);
    return (bd_live_size){ands + bd_live_set_count_op(&machine->live, strata, BD_LEDGER_XOR), ands};
}

/* The size is the measure that makes the schedule end. `size` is brought up to date. */
static bool run_free_round(bd_machine *machine, bd_live_size *size, bd_error *err)
{
    if (!bd_machine_run_round(machine, &bd_free_rules, err))
        return false;
    bd_live_size after = bd_machine_live_size(machine);
    assert(after.gates <= size->gates && after.ands <= size->ands);
    *size = after;
    return true;
}

static bool run_guarded_round(bd_machine *machine, bd_live_size *size, bd_error *err)
{
    if (!bd_machine_run_round(machine, &bd_guarded_rules, err))
        return false;
    bd_live_size after = bd_machine_live_size(machine);
    assert(after.gates < size->gates || (after.gates == size->gates && after.ands < size->ands));
    *size = after;
    return true;
}

bool bd_simplify(bd_machine *machine, bool *converged, bd_error *err)
{
    bd_live_size size = bd_machine_live_size(machine);
    for (int guarded_rounds = 0;; guarded_rounds++) {
        if (!run_free_round(machine, &size, err))
            return false;
        *converged = !bd_any_guarded_rule_applies(&machine->ledger, &machine->live);
        if (*converged || guarded_rounds == BD_MOST_GUARDED_ROUNDS)
            return true;
        if (!run_guarded_round(machine, &size, err))
            return false;
    }
}
