#include "question/question.h"

#include <assert.h>
#include <string.h>

static bool add_timed_name(bd_names *names, const bd_names *source, uint32_t index,
                           const bd_question *question, uint32_t cycle, bd_error *err)
{
    if (!bd_names_add(names, bd_names_get(source, index), bd_names_length(source, index), err))
        return false;
    return !question->cycles ||
           (bd_names_extend(names, "@", 1, err) && bd_names_extend_number(names, cycle, err));
}

static bool name_inputs(bd_question *question, bd_error *err)
{
    const bd_netlist *netlist = question->netlist;
    bd_names *names = &question->input_names;
    if (!question->cycles)
        return bd_names_add_all(names, &netlist->input_names, err);
    for (uint32_t t = 0; t < question->cycles; t++)
        for (uint32_t i = 0; i < netlist->primary_input_count; i++)
            if (!add_timed_name(names, &netlist->input_names, i, question, t, err))
                return false;
    for (uint32_t s = 0; s < netlist->state_count; s++)
        if (!bd_init_is_known(netlist->states[s].init) &&
            !add_timed_name(names, &netlist->input_names, netlist->primary_input_count + s,
                            question, 0, err))
            return false;
    return true;
}

static bool check_unrolled_size(const bd_graph *graph, uint64_t cycles, bd_error *err)
{
    return bd_check_size(cycles * graph->node_count, "gates and signals after unrolling", err) &&
           bd_check_size(cycles * graph->output_count, "outputs after unrolling", err);
}

bd_question *bd_question_new(const bd_netlist *netlist, uint32_t cycles, bd_error *err)
{
    bd_question *question;
    if (!check_unrolled_size(&netlist->graph, cycles, err) || !BD_ALLOC_ZEROED(question, 1, err))
        return NULL;
    question->netlist = netlist;
    question->cycles = cycles;
    if (!name_inputs(question, err) ||
        !BD_ALLOC(question->pins, question->input_names.count, err) ||
        !BD_RESERVE(question->lane_starts, question->lane_capacity, 1, err)) {
        bd_question_free(question);
        return NULL;
    }
    question->input_count = question->input_names.count;
    memset(question->pins, BD_PIN_FREE, question->input_count);
    question->lane_starts[0] = 0;
    return question;
}

bool bd_question_add_output(bd_question *question, bd_probe probe, bd_error *err)
{
    assert(probe.output < question->netlist->graph.output_count);
    assert(probe.cycle < bd_question_steps(question));
    uint32_t count = question->output_count + 1;
    if (!bd_check_size(count, "outputs", err) ||
        !BD_RESERVE(question->outputs, question->output_capacity, count, err) ||
        !add_timed_name(&question->output_names, &question->netlist->output_names, probe.output,
                        question, probe.cycle, err))
        return false;
    question->outputs[question->output_count++] = probe;
    return true;
}

bool bd_question_add_lane(bd_question *question, const char *name, size_t length, bd_error *err)
{
    uint32_t count = question->lane_count + 1;
    if (!bd_check_size(count, "lanes", err) ||
        !BD_RESERVE(question->lane_starts, question->lane_capacity, count + 1, err) ||
        !bd_names_add(&question->lane_names, name, length, err))
        return false;
    question->lane_starts[count] = question->lane_starts[count - 1];
    question->lane_count = count;
    return true;
}

bool bd_question_add_flip(bd_question *question, bd_flip flip, bd_error *err)
{
    assert(question->lane_count && flip.node && flip.node < question->netlist->graph.node_count);
    assert(flip.cycle == BD_EVERY_CYCLE || flip.cycle < bd_question_steps(question));
    size_t *end = &question->lane_starts[question->lane_count];
    if (!bd_check_size(*end + 1, "flips", err) ||
        !BD_RESERVE(question->flips, question->flip_capacity, *end + 1, err))
        return false;
    question->flips[(*end)++] = flip;
    return true;
}

bool bd_question_add_every_output(bd_question *question, bd_error *err)
{
    assert(!question->cycles && !question->output_count);
    const bd_names *names = &question->netlist->output_names;
    if (!BD_RESERVE(question->outputs, question->output_capacity, names->count, err) ||
        !bd_names_add_all(&question->output_names, names, err))
        return false;
    for (uint32_t i = 0; i < names->count; i++)
        question->outputs[i] = (bd_probe){i, 0};
    question->output_count = names->count;
    return true;
}

bool bd_question_add_every_input_lane(bd_question *question, bd_error *err)
{
    assert(!question->cycles && !question->lane_count);
    uint32_t count = question->input_count;
    if (!BD_RESERVE(question->lane_starts, question->lane_capacity, count + 1, err) ||
        !BD_RESERVE(question->flips, question->flip_capacity, count, err) ||
        !bd_names_add_all(&question->lane_names, &question->input_names, err))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        question->flips[i] = (bd_flip){bd_ref_node(bd_graph_input(i)), 0};
        question->lane_starts[i + 1] = i + 1;
    }
    question->lane_count = count;
    return true;
}

void bd_question_free(bd_question *question)
{
    if (!question)
        return;
    bd_names_free(&question->input_names);
    bd_names_free(&question->output_names);
    bd_names_free(&question->lane_names);
    free(question->pins);
    free(question->outputs);
    free(question->lane_starts);
    free(question->flips);
    free(question);
}
