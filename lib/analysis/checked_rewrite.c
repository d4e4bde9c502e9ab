#include "analysis/checked_rewrite.h"

#include "analysis/equivalence.h"
#include "rewrite/result_netlist.h"

static bool validate_ledger(bd_checked_rewrite *checked, bd_error *err)
{
    bd_ledger_evidence evidence = bd_rewritten_evidence(&checked->ledger);
    return bd_validate_ledger(&evidence, checked->validations, err);
}

/* What is left is validated again, so that the rows describe the nodes that are shown. */
static bool drop_dead_nodes(bd_checked_rewrite *checked, bd_error *err)
{
    bd_rewritten *ledger = &checked->ledger;
    return bd_strata_keep_live(&ledger->strata, ledger->outputs, ledger->output_count, err) &&
           validate_ledger(checked, err);
}

static bool validate_function(const bd_netlist *source, const bd_checked_rewrite_params *params,
                              bd_checked_rewrite *checked, bd_error *err)
{
    bd_validation *validation = &checked->validations[BD_VALIDATOR_EQ];
    if (bd_any_validator_failed(checked->validations)) {
        *validation = bd_validation_of(BD_VALIDITY_SKIP, "the ledger is not sound");
        return true;
    }
    bd_equivalence_params equivalence = {.source = source,
                                         .result = checked->circuit,
                                         .derive_by = params->rewrite.derive_by,
                                         .derive_count = params->rewrite.derive_count,
                                         .ledger_outputs = checked->ledger.outputs,
                                         .tuning = params->tuning};
    return bd_result_netlist_fill(checked->circuit, source, &checked->ledger, err) &&
           bd_validate_equivalence(&equivalence, validation, &checked->stats, err);
}

bool bd_check_rewritten(const bd_netlist *source, const bd_checked_rewrite_params *params,
                        bd_checked_rewrite *checked, bd_error *err)
{
    checked->state_is_cut = source->state_count > 0;
    checked->circuit = bd_result_netlist_new(source, &params->rewrite, err);
    if (!checked->circuit || !validate_ledger(checked, err))
        return false;
    if (params->live_only && !bd_any_validator_failed(checked->validations) &&
        !drop_dead_nodes(checked, err))
        return false;
    return validate_function(source, params, checked, err);
}

bool bd_rewrite_and_check(const bd_netlist *source, const bd_checked_rewrite_params *params,
                          bd_checked_rewrite *checked, bd_error *err)
{
    *checked = (bd_checked_rewrite){0};
    return bd_rewrite(&source->graph, &params->rewrite, &checked->ledger, err) &&
           bd_check_rewritten(source, params, checked, err);
}

void bd_checked_rewrite_free(bd_checked_rewrite *checked)
{
    bd_rewritten_free(&checked->ledger);
    bd_netlist_free(checked->circuit);
    checked->circuit = NULL;
}
