#include "analysis/comparison/comparison_parts.h"

#include <string.h>

#include "analysis/comparison/reordered_rows.h"

bd_side bd_side_of_circuit(const char *name, bd_question *question, const bd_request *request)
{
    return (bd_side){.kind = BD_SIDE_CIRCUIT,
                     .name = name,
                     .request = request,
                     .inputs = bd_question_inputs(question),
                     .outputs = &question->output_names,
                     .lanes = &question->lane_names,
                     .question = question};
}

static bool match_signals(bd_comparison *c, bd_error *err)
{
    const bd_side *a = &c->sides[BD_OLD], *b = &c->sides[BD_NEW];
    bool timed = a->request->cycles;
    return bd_name_match_init(&c->inputs, a->inputs.names, b->inputs.names, timed, err) &&
           bd_name_match_init(&c->outputs, a->outputs, b->outputs, timed, err) &&
           bd_name_match_init(&c->lanes, a->lanes, b->lanes, timed, err);
}

/* Saved rows lead before saved counts, which lead before a circuit. */
static bd_side_id choose_lead(const bd_comparison *c, bool listed)
{
    bd_side_kind old_kind = c->sides[BD_OLD].kind, new_kind = c->sides[BD_NEW].kind;
    if (new_kind == BD_SIDE_CIRCUIT)
        return old_kind == BD_SIDE_CIRCUIT && !listed ? BD_JOINT : BD_OLD;
    return old_kind == BD_SIDE_ROWS && new_kind == BD_SIDE_COUNTS ? BD_OLD : BD_NEW;
}

static bool check_related(const bd_comparison *c, bd_error *err)
{
    if (c->sides[BD_OLD].kind == BD_SIDE_CIRCUIT && c->sides[BD_NEW].kind == BD_SIDE_CIRCUIT)
        return true;
    if (bd_name_match_shared(&c->inputs) || bd_name_match_shared(&c->outputs) ||
        (!c->inputs.names.count && !c->outputs.names.count))
        return true;
    bd_fail_at(err, c->sides[c->lead].name, 0,
               "this is a result of another circuit: it has no port in common with %s",
               c->sides[bd_other_side(c->lead)].name);
    return bd_hint(err, "signals are matched by name; 'booldiff info' lists a circuit's names");
}

static uint8_t pin_on(const bd_comparison *c, bd_side_id side, uint32_t place)
{
    uint32_t input = c->inputs.members[side][place];
    return input == BD_NOT_FOUND ? BD_PIN_FREE : c->sides[side].inputs.pins[input];
}

static void choose_pin(bd_comparison *c, uint32_t place)
{
    bd_side_id first = c->lead == BD_NEW ? BD_NEW : BD_OLD;
    uint8_t pin = pin_on(c, first, place);
    if (pin == BD_PIN_FREE)
        pin = pin_on(c, bd_other_side(first), place);
    if (pin == BD_PIN_FREE && c->lead != BD_JOINT &&
        !bd_name_match_has(&c->inputs, c->lead, place)) {
        pin = BD_PIN_ZERO;
        c->holds_inputs = true;
    }
    c->joint_pins[place] = pin;
}

/* An engine folds its question's pins, so those must be the ones that the vectors obey. */
static bool share_pins(bd_comparison *c, bd_error *err)
{
    if (!BD_ALLOC(c->joint_pins, c->inputs.names.count, err))
        return false;
    for (uint32_t place = 0; place < c->inputs.names.count; place++)
        choose_pin(c, place);
    for (bd_side_id side = BD_OLD; side < BD_SIDES; side++) {
        bd_question *question = c->sides[side].question;
        for (uint32_t input = 0; question && input < question->input_count; input++)
            question->pins[input] = c->joint_pins[c->inputs.places[side][input]];
    }
    return true;
}

bool bd_comparison_init(bd_comparison *comparison, bd_side old_side, bd_side new_side, bool listed,
                        bd_error *err)
{
    *comparison = (bd_comparison){.sides = {old_side, new_side}};
    comparison->lead = choose_lead(comparison, listed);
    if (!match_signals(comparison, err) || !check_related(comparison, err))
        return false;
    if (bd_comparison_has(comparison, BD_SIDE_CIRCUIT))
        return share_pins(comparison, err);
    return bd_check_same_question(comparison, err);
}

bd_input_list bd_comparison_lead_inputs(const bd_comparison *comparison)
{
    if (comparison->lead == BD_JOINT)
        return (bd_input_list){&comparison->inputs.names, comparison->joint_pins};
    return comparison->sides[comparison->lead].inputs;
}

static void copy_bits(uint64_t *to, const uint64_t *from, uint32_t start, uint32_t count)
{
    size_t words = bd_words_for(count), last = ((size_t)start + count - 1) / 64;
    unsigned shift = start % 64;
    for (size_t i = 0, at = start / 64; i < words; i++, at++)
        to[i] = from[at] >> shift | (shift && at < last ? from[at + 1] << (64 - shift) : 0);
}

void bd_route_vectors(const bd_comparison *comparison, bd_side_id side, const bd_vectors *lead,
                      uint32_t start, uint32_t count, bd_vectors *block)
{
    const uint8_t *pins = comparison->sides[side].inputs.pins;
    block->first = lead->first + start;
    block->count = count;
    for (uint32_t input = 0; input < block->input_count; input++) {
        uint64_t *row = bd_vectors_row(block, input);
        uint32_t from = bd_name_match_find(&comparison->inputs, side, input, comparison->lead);
        if (pins[input] == BD_PIN_FREE)
            copy_bits(row, bd_vectors_row(lead, from), start, count);
        else
            memset(row, pins[input] == BD_PIN_ONE ? 0xff : 0, bd_words_for(count) * sizeof *row);
    }
}

/* Listed vectors may be the exhaustive ones too, so coverage is judged by the vectors themselves.
 */
static bool compare_rows(bd_comparison *c, const bd_compare_params *params, bd_error *err)
{
    const bd_request exhaustive = {.stimulus = BD_STIMULUS_EXHAUSTIVE};
    bd_vector_tally tally = {0};
    bd_reordered_rows reordered;
    bd_result_source *old_rows = c->sides[BD_OLD].rows;
    bool ok =
        bd_reorder_rows(&reordered, c, err) && bd_compare_rows(c, params, &tally, err) &&
        bd_tally_is_generated(tally, bd_comparison_lead_inputs(c), &exhaustive, &c->complete, err);
    c->sides[BD_OLD].rows = old_rows;
    bd_reordered_rows_free(&reordered);
    return ok;
}

static bool compare(bd_comparison *c, const bd_compare_params *params, bd_error *err)
{
    c->complete = params->stimulus == BD_STIMULUS_EXHAUSTIVE;
    if (bd_comparison_has(c, BD_SIDE_COUNTS))
        return bd_compare_counts(c, params, err);
    if (bd_comparison_has(c, BD_SIDE_ROWS))
        return compare_rows(c, params, err);
    return bd_compare_columns(c, params, err);
}

bool bd_comparison_run(bd_comparison *comparison, const bd_compare_params *params, bd_error *err)
{
    bd_joint_signals signals = {&comparison->inputs, &comparison->outputs, &comparison->lanes,
                                .timed = comparison->sides[BD_OLD].request->cycles};
    if (!bd_change_report_init(&comparison->report, signals, params->pairs_only, err) ||
        !compare(comparison, params, err))
        return false;
    comparison->complete &= !comparison->holds_inputs;
    return bd_change_report_finish(&comparison->report, err);
}

void bd_comparison_free(bd_comparison *comparison)
{
    bd_change_report_free(&comparison->report);
    bd_name_match_free(&comparison->inputs);
    bd_name_match_free(&comparison->outputs);
    bd_name_match_free(&comparison->lanes);
    free(comparison->joint_pins);
}
