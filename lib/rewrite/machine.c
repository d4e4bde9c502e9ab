#include "rewrite/machine.h"

#include <string.h>

#include "rewrite/share_out.h"
#include "rewrite/site.h"

enum { SITES_PER_REPORT = 1 << 16 };

typedef struct rewriting {
    const bd_rule_set *rules;
    bd_rule_view view;
    const bd_round *round;
    bd_emission *emissions;
} rewriting;

static void rewrite_sites(void *context, size_t start, size_t end)
{
    const rewriting *r = context;
    for (size_t i = start; i < end; i++)
        r->emissions[i] = bd_rewrite_site(r->rules, &r->view, r->round, r->round->frontier.ids[i]);
}

static void clear_slots(bd_machine *machine)
{
    memset(machine->emissions, 0, machine->round.frontier.count * sizeof *machine->emissions);
}

/* Phase 1: site i fills slots 2i and 2i + 1, and nothing else changes. */
static bool phase_rewrite(bd_machine *machine, const bd_rule_set *rules, bd_error *err)
{
    const bd_round *round = &machine->round;
    size_t count = round->frontier.count;
    if (!BD_RESERVE(machine->emissions, machine->emission_capacity, count, err))
        return false;
    clear_slots(machine);
    rewriting job = {rules,
                     {&machine->ledger, round->resolved, machine->live.fanouts},
                     round,
                     machine->emissions};
    if (!bd_share_out(rewrite_sites, &job, count, machine->options.threads, err))
        return false;
    /* A tier that fails V4 is made void, so that the run can end safely and report it. */
    if (!bd_audit_tier(&machine->audit, &machine->ledger.strata, round->frontier.ids,
                       machine->emissions, count))
        clear_slots(machine);
    return true;
}

/* Phase 2: gathers the enabled candidates, each tagged with its slot. */
static bool phase_compact(bd_machine *machine, bd_error *err)
{
    size_t count = machine->round.frontier.count;
    if (!bd_canon_start(&machine->canon, 2 * count, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        const bd_emission *emission = &machine->emissions[i];
        if (emission->left.enabled)
            bd_canon_offer(&machine->canon, emission->left.triple, bd_left_slot(i));
        if (emission->right.enabled)
            bd_canon_offer(&machine->canon, emission->right.triple, bd_right_slot(i));
    }
    return true;
}

/* Phases 3 to 6: dedup, probe, append, index. */
static bool canonicalize(bd_machine *machine, bd_error *err)
{
    return bd_canonicalize(&machine->canon, &machine->ledger, machine->tiers,
                           machine->options.threads, err);
}

static bool superstep(bd_machine *machine, const bd_rule_set *rules, bd_error *err)
{
    assert(machine->round.frontier.count > 0);
    machine->tiers++;
    return phase_rewrite(machine, rules, err) && phase_compact(machine, err) &&
           canonicalize(machine, err) &&
           bd_round_phase_frontier(&machine->round, machine->emissions, &machine->canon, err);
}

static bool find_live(bd_machine *machine, bd_error *err)
{
    return bd_live_set_find(&machine->live, &machine->ledger.strata, machine->roots,
                            machine->root_count, err);
}

bool bd_machine_run_round(bd_machine *machine, const bd_rule_set *rules, bd_error *err)
{
    bd_round *round = &machine->round;
    bd_round_mode mode = {rules->results_are_final, machine->options.dense};
    if (!bd_round_begin(round, &machine->ledger, &machine->live, mode, err))
        return false;
    machine->rounds++;
    while (round->open_count > 0) {
        uint64_t reports = machine->audit.sites / SITES_PER_REPORT;
        if (!superstep(machine, rules, err))
            return false;
        if (machine->audit.sites / SITES_PER_REPORT > reports)
            bd_progress_update(machine->options.progress, machine->audit.sites, 0);
    }
    for (size_t r = 0; r < machine->root_count; r++) {
        assert(round->status[bd_ref_node(machine->roots[r])] == BD_SITE_DONE);
        machine->roots[r] =
            bd_old_bits(bd_old_through(round->resolved, bd_machine_root(machine, r)));
    }
    return find_live(machine, err);
}

bool bd_machine_set_roots(bd_machine *machine, const bd_old_ref *roots, size_t count, bd_error *err)
{
    if (!BD_RESERVE(machine->roots, machine->root_capacity, count, err))
        return false;
    for (size_t r = 0; r < count; r++)
        machine->roots[r] = bd_old_bits(roots[r]);
    machine->root_count = count;
    return find_live(machine, err);
}

bool bd_machine_intern(bd_machine *machine, bool (*normalize)(bd_triple *triple),
                       const bd_triple *triples, size_t count, bd_old_ref *results, bd_error *err)
{
    if (!bd_canon_start(&machine->canon, count, err))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        bd_triple key = triples[i];
        results[i] = bd_old_not_if(BD_OLD_ZERO, normalize(&key)); /* only the sign, for now */
        bd_canon_offer(&machine->canon, key, i);
    }
    if (!canonicalize(machine, err))
        return false;
    for (uint32_t i = 0; i < count; i++)
        results[i] = bd_old_not_if(bd_canon_result(&machine->canon, &machine->ledger, i),
                                   bd_old_negated(results[i]));
    return true;
}

bool bd_machine_init(bd_machine *machine, const bd_machine_options *options,
                     const bd_ledger_op *ops, uint32_t input_count, size_t expected_nodes,
                     bd_error *err)
{
    *machine = (bd_machine){.options = *options};
    return bd_ledger_init(&machine->ledger, ops, input_count, expected_nodes, err);
}

void bd_machine_free(bd_machine *machine)
{
    bd_ledger_free(&machine->ledger);
    free(machine->roots);
    bd_live_set_free(&machine->live);
    bd_round_free(&machine->round);
    free(machine->emissions);
    bd_canon_free(&machine->canon);
    *machine = (bd_machine){0};
}
