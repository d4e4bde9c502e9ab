/* The witness is put to the reference engine as a question of its own, with one output and one lane
 * that flips what the witness's lanes flip together. */
#include "analysis/proof/witness.h"

#include "eval/engine.h"

/* Sets of flips have one bit for each node in each cycle. */
static size_t flip_bit(const bd_question *question, uint32_t node, uint32_t cycle)
{
    return (size_t)cycle * question->netlist->graph.node_count + node;
}

/* Makes the lane's bits of `in_lane` equal `value`, and inverts in `total` those that became 1. So
 * a flip that a lane lists twice counts once. */
static void mark_lane(const bd_question *question, uint32_t lane, bool value, uint64_t *in_lane,
                      uint64_t *total)
{
    for (size_t f = question->lane_starts[lane]; f < question->lane_starts[lane + 1]; f++) {
        bd_flip flip = question->flips[f];
        bool held = flip.cycle == BD_EVERY_CYCLE;
        uint32_t end = held ? bd_question_steps(question) : flip.cycle + 1;
        for (uint32_t cycle = held ? 0 : flip.cycle; cycle < end; cycle++) {
            size_t bit = flip_bit(question, flip.node, cycle);
            if (value && !bd_bit(in_lane, bit))
                bd_put_bit(total, bit, !bd_bit(total, bit));
            bd_put_bit(in_lane, bit, value);
        }
    }
}

static bool add_joint_lane(bd_question *joint, const bd_question *question,
                           const bd_witness *witness, bd_error *err)
{
    uint32_t nodes = question->netlist->graph.node_count;
    size_t bits = flip_bit(question, 0, bd_question_steps(question));
    uint64_t *in_lane = NULL, *total = NULL;
    bool ok = BD_ALLOC_ZEROED(in_lane, bd_words_for(bits), err) &&
              BD_ALLOC_ZEROED(total, bd_words_for(bits), err) &&
              bd_question_add_lane(joint, "", 0, err);
    for (uint32_t i = 0; ok && i < witness->lane_count; i++) {
        mark_lane(question, witness->lanes[i], true, in_lane, total);
        mark_lane(question, witness->lanes[i], false, in_lane, total);
    }
    for (size_t bit = 0; ok && bit < bits; bit++)
        if (bd_bit(total, bit))
            ok = bd_question_add_flip(
                joint, (bd_flip){(uint32_t)(bit % nodes), (uint32_t)(bit / nodes)}, err);
    free(in_lane);
    free(total);
    return ok;
}

static bool meets_pins(const bd_witness *witness, const bd_question *question)
{
    for (uint32_t i = 0; i < question->input_count; i++)
        if (question->pins[i] != BD_PIN_FREE &&
            bd_vectors_bit(&witness->vector, i, 0) != (question->pins[i] == BD_PIN_ONE))
            return false;
    return true;
}

static bool evaluate(bd_witness *witness, const bd_question *joint, bool *changed, bd_error *err)
{
    bd_tuning tuning = bd_tuning_default();
    tuning.engine = BD_ENGINE_REFERENCE;
    bd_engine *engine = bd_engine_new(joint, &tuning, BD_VIEW_ROWS, 1, err);
    bd_evaluator *evaluator = engine ? bd_evaluator_new(engine, err) : NULL;
    const bd_row *row = evaluator && bd_evaluator_load(evaluator, &witness->vector, err)
                            ? bd_evaluator_rows(evaluator, 0, err)
                            : NULL;
    bool ok = row != NULL;
    if (ok) {
        witness->value = row->value;
        *changed = row->words ? bd_bit(row->words, 0) : row->lane_count > 0;
    }
    bd_evaluator_free(evaluator);
    bd_engine_free(engine);
    return ok;
}

bool bd_witness_replay(bd_witness *witness, const bd_question *question, bd_error *err)
{
    bool changed = false;
    bd_question *joint = bd_question_new(question->netlist, question->cycles, err);
    bool ok = joint && bd_question_add_output(joint, question->outputs[witness->output], err) &&
              add_joint_lane(joint, question, witness, err) &&
              evaluate(witness, joint, &changed, err);
    bd_question_free(joint);
    if (!ok || (changed && meets_pins(witness, question)))
        return ok;
    bd_fail(err, "the reference engine does not confirm the witness that was found");
    return bd_hint(err, "this is a fault in booldiff; please report it with the circuit");
}
