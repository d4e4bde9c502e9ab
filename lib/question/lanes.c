#include "question/lanes.h"

#include "question/clocking.h"
#include "question/mismatch.h"
#include "question/selector.h"

static const char net_prefix[] = "net:";

/* One signal of a group, which is a seed with '+' in it. */
typedef struct group_member {
    uint32_t node;
    bool is_state;
    bd_cycle_range cycles;
} group_member;

typedef struct group_term {
    bd_text typed;
    bool is_timed; /* it has an '@' */
    bool is_upset; /* it names only state */
} group_term;

typedef struct lane_builder {
    bd_question *question;
    const bd_resolve_params *params;
    bd_side inputs, nets;
    /* The latest term: its text without quotes, where it was looked up, and what it matched. */
    bd_names unquoted;
    bd_text text;
    bd_side *side;
    bd_selection selection;
    /* The latest group. */
    group_member *members;
    group_term *terms;
    size_t member_count, member_capacity, term_count, term_capacity;
} lane_builder;

static uint32_t node_of(const lane_builder *builder, uint32_t signal)
{
    return bd_ref_node(builder->side == &builder->nets ? builder->nets.netlist->nets[signal].ref
                                                       : bd_graph_input(signal));
}

static bool is_state(const lane_builder *builder, uint32_t signal)
{
    return builder->side == &builder->inputs &&
           signal >= builder->question->netlist->primary_input_count;
}

static bool spreads_over_cycles(const lane_builder *builder)
{
    return builder->params->for_proof && builder->question->cycles;
}

/* When a signal without '@' is flipped. */
static uint32_t usual_cycle(const lane_builder *builder, bool state)
{
    return state || !builder->question->cycles ? 0 : BD_EVERY_CYCLE;
}

static bool select_inputs(lane_builder *builder, bd_text term, bd_error *err)
{
    builder->unquoted.count = 0;
    if (!bd_names_add_unquoted(&builder->unquoted, term, err))
        return false;
    builder->text = bd_text_of_name(&builder->unquoted, 0);
    builder->side = &builder->inputs;
    return bd_select(builder->side, builder->text, builder->question->cycles, &builder->selection,
                     err);
}

/* An alias may name a wire that is tied to a constant, which is no node to invert. */
static bool drop_constant_nets(lane_builder *builder, bd_error *err)
{
    bd_selection *selection = &builder->selection;
    size_t matched = selection->count;
    selection->count = 0;
    for (size_t i = 0; i < matched; i++)
        if (node_of(builder, selection->picks[i].signal))
            selection->picks[selection->count++] = selection->picks[i];
    return selection->count || !matched || builder->params->skip_unmatched ||
           bd_fail(err, "net %s is tied to a constant, and has no gate to invert",
                   bd_show_text(builder->text).text);
}

/* Follows select_inputs, and does nothing if that matched or the term is not about nets. */
static bool select_nets(lane_builder *builder, bd_error *err)
{
    bd_text signals = {builder->text.bytes, bd_length_before_cycles(builder->text)};
    bool has_prefix = bd_text_starts_with(signals, net_prefix);
    if (builder->selection.count || (!has_prefix && !bd_text_is(signals, ":nets")))
        return true;
    if (!builder->nets.netlist &&
        !bd_side_init(&builder->nets, builder->question->netlist, BD_SIDE_NETS, err))
        return false;
    builder->text = bd_text_from(builder->text, has_prefix ? strlen(net_prefix) : 0);
    builder->side = &builder->nets;
    return bd_select(builder->side, builder->text, builder->question->cycles, &builder->selection,
                     err) &&
           drop_constant_nets(builder, err);
}

static bool check_match(lane_builder *builder, bd_error *err)
{
    return bd_selection_is_whole(&builder->selection) || builder->params->skip_unmatched ||
           bd_fail_mismatch(builder->side, builder->text, err);
}

static bool name_cycle(bd_question *question, uint32_t cycle, bd_error *err)
{
    return bd_names_extend(&question->lane_names, "@", 1, err) &&
           bd_names_extend_number(&question->lane_names, cycle, err);
}

/* `cycle` is BD_EVERY_CYCLE for a signal that is flipped as usual and keeps its bare name. */
static bool add_signal_lane(lane_builder *builder, uint32_t signal, uint32_t cycle, bd_error *err)
{
    bd_question *question = builder->question;
    bd_text name = bd_text_of_name(bd_side_names(builder->side), signal);
    bool is_bare = cycle == BD_EVERY_CYCLE;
    bd_flip flip = {node_of(builder, signal),
                    is_bare ? usual_cycle(builder, is_state(builder, signal)) : cycle};
    bool named = builder->side == &builder->inputs
                     ? bd_question_add_lane(question, name.bytes, name.length, err)
                     : bd_question_add_lane(question, net_prefix, strlen(net_prefix), err) &&
                           bd_names_extend(&question->lane_names, name.bytes, name.length, err);
    return named && (is_bare || name_cycle(question, cycle, err)) &&
           bd_question_add_flip(question, flip, err);
}

static bool add_selected_lanes(lane_builder *builder, bd_error *err)
{
    const bd_selection *selection = &builder->selection;
    bd_cycle_range cycles = selection->cycles;
    bool each_cycle = cycles.is_given || spreads_over_cycles(builder);
    uint32_t last = each_cycle ? cycles.last : 0;
    if (!bd_check_size(selection->count * (uint64_t)(last - cycles.first + 1), "lanes", err))
        return false;
    for (uint32_t t = cycles.first; t <= last; t++) {
        for (size_t i = 0; i < selection->count; i++) {
            uint32_t signal = selection->picks[i].signal;
            bool is_bare = !cycles.is_given && (!each_cycle || is_state(builder, signal));
            if (!(is_bare && t) &&
                !add_signal_lane(builder, signal, is_bare ? BD_EVERY_CYCLE : t, err))
                return false;
        }
    }
    return true;
}

static bool add_term(lane_builder *builder, bd_text typed, bd_error *err)
{
    const bd_selection *selection = &builder->selection;
    if (!select_inputs(builder, typed, err) || !select_nets(builder, err) ||
        !check_match(builder, err) ||
        !BD_RESERVE(builder->terms, builder->term_capacity, builder->term_count + 1, err) ||
        !bd_check_size(builder->member_count + selection->count, "flips", err) ||
        !BD_RESERVE(builder->members, builder->member_capacity,
                    builder->member_count + selection->count, err))
        return false;
    group_term term = {typed, selection->cycles.is_given, true};
    for (size_t i = 0; i < selection->count; i++) {
        uint32_t signal = selection->picks[i].signal;
        group_member member = {node_of(builder, signal), is_state(builder, signal),
                               selection->cycles};
        term.is_upset &= member.is_state;
        builder->members[builder->member_count++] = member;
    }
    builder->terms[builder->term_count++] = term;
    return true;
}

static bool read_group(lane_builder *builder, bd_text item, bd_error *err)
{
    builder->member_count = builder->term_count = 0;
    for (bd_text rest = bd_text_from(item, item.bytes[0] == '+');;) {
        size_t end = bd_find_unquoted(rest, '+');
        bd_text term = bd_text_trim((bd_text){rest.bytes, end});
        if (!term.length)
            return bd_fail(err, "%s has a '+' with no item after it", bd_show_text(item).text);
        if (!add_term(builder, term, err))
            return false;
        if (end == rest.length)
            return true;
        rest = bd_text_from(rest, end + 1);
    }
}

/* Members with an '@' keep their cycles; the other inputs and nets flip in `cycle`. */
static bool add_group_flips(lane_builder *builder, uint32_t cycle, bd_error *err)
{
    for (size_t i = 0; i < builder->member_count; i++) {
        const group_member *member = &builder->members[i];
        uint32_t first = member->cycles.is_given ? member->cycles.first
                         : member->is_state      ? 0
                                                 : cycle;
        uint32_t count = member->cycles.is_given ? member->cycles.last - first + 1 : 1;
        for (uint32_t k = 0; k < count; k++)
            if (!bd_question_add_flip(builder->question, (bd_flip){member->node, first + k}, err))
                return false;
    }
    return true;
}

/* The one '@' of the group ends it, so it is the whole group's: a lane for each of its cycles. */
static bool add_timed_group(lane_builder *builder, bd_text item, bd_error *err)
{
    bd_cycle_range cycles = builder->selection.cycles;
    for (uint32_t t = cycles.first; t <= cycles.last; t++) {
        if (!bd_question_add_lane(builder->question, item.bytes, bd_length_before_cycles(item),
                                  err) ||
            !name_cycle(builder->question, t, err))
            return false;
        for (size_t i = 0; i < builder->member_count; i++)
            if (!bd_question_add_flip(builder->question, (bd_flip){builder->members[i].node, t},
                                      err))
                return false;
    }
    return true;
}

/* Spells out every term's cycle, so that the name, typed as a seed, gives the same lane. */
static bool open_spread_lane(lane_builder *builder, bd_text item, uint32_t cycle, bd_error *err)
{
    bd_question *question = builder->question;
    if (!bd_question_add_lane(question, "", 0, err))
        return false;
    for (size_t i = 0; i < builder->term_count; i++) {
        const group_term *term = &builder->terms[i];
        if (!bd_names_extend(&question->lane_names, "+", i || item.bytes[0] == '+', err) ||
            !bd_names_extend(&question->lane_names, term->typed.bytes, term->typed.length, err) ||
            (!term->is_timed && !name_cycle(question, term->is_upset ? 0 : cycle, err)))
            return false;
    }
    return true;
}

static bool add_group(lane_builder *builder, bd_text item, bd_error *err)
{
    if (!read_group(builder, item, err))
        return false;
    if (!builder->member_count)
        return true;
    size_t timed = 0, held = 0;
    for (size_t i = 0; i < builder->term_count; i++) {
        timed += builder->terms[i].is_timed;
        held += !builder->terms[i].is_timed && !builder->terms[i].is_upset;
    }
    if (timed == 1 && builder->selection.cycles.is_given &&
        bd_length_before_cycles(item) < item.length)
        return add_timed_group(builder, item, err);
    if (!held || !spreads_over_cycles(builder))
        return bd_question_add_lane(builder->question, item.bytes, item.length, err) &&
               add_group_flips(builder, usual_cycle(builder, false), err);
    for (uint32_t t = 0; t < builder->question->cycles; t++)
        if (!open_spread_lane(builder, item, t, err) || !add_group_flips(builder, t, err))
            return false;
    return true;
}

/* A group's lane may be printed within one pair of quotes, and must then read back. */
static bool add_quoted_group(lane_builder *builder, bd_error *err)
{
    bd_names group = builder->unquoted;
    builder->unquoted = (bd_names){0};
    bool ok = add_group(builder, bd_text_of_name(&group, 0), err);
    bd_names_free(&group);
    return ok;
}

static bool has_plus(bd_text item)
{
    return bd_find_unquoted(item, '+') < item.length;
}

static bool add_seed(lane_builder *builder, bd_text item, bd_error *err)
{
    if (!select_inputs(builder, item, err))
        return false;
    if (!builder->selection.count && has_plus(item))
        return add_group(builder, item, err);
    if (!select_nets(builder, err))
        return false;
    if (!builder->selection.count && has_plus(bd_text_of_name(&builder->unquoted, 0)))
        return add_quoted_group(builder, err);
    return check_match(builder, err) && add_selected_lanes(builder, err);
}

static bool add_default_lanes(lane_builder *builder, bd_error *err)
{
    const bd_question *question = builder->question;
    const bd_netlist *netlist = question->netlist;
    bool only_ports = question->cycles || builder->params->default_to_ports;
    uint32_t count = only_ports ? netlist->primary_input_count : netlist->graph.input_count;
    bool *is_clock = builder->params->for_proof ? bd_find_clocks(netlist, err) : NULL;
    bool ok = is_clock || !builder->params->for_proof;
    bool spread = spreads_over_cycles(builder);
    builder->side = &builder->inputs;
    for (uint32_t t = 0; t < (spread ? question->cycles : 1); t++) {
        for (uint32_t i = 0; ok && i < count; i++) {
            bool left_out =
                is_clock && (is_clock[i] || question->pins[t * count + i] != BD_PIN_FREE);
            ok = left_out || add_signal_lane(builder, i, spread ? t : BD_EVERY_CYCLE, err);
        }
    }
    free(is_clock);
    return ok;
}

static bool add_seeds(lane_builder *builder, const bd_names *seeds, bd_error *err)
{
    const bd_origin *origins = builder->params->seed_origins;
    for (uint32_t i = 0; i < seeds->count; i++)
        if (!add_seed(builder, bd_text_of_name(seeds, i), err))
            return origins && bd_locate(err, origins[i].path, origins[i].line);
    return true;
}

bool bd_add_lanes(bd_question *question, const bd_names *seeds, const bd_resolve_params *params,
                  bd_error *err)
{
    lane_builder builder = {.question = question, .params = params};
    bool ok = bd_side_init(&builder.inputs, question->netlist, BD_SIDE_INPUTS, err) &&
              (seeds->count ? add_seeds(&builder, seeds, err) : add_default_lanes(&builder, err));
    bd_side_free(&builder.inputs);
    bd_side_free(&builder.nets);
    bd_names_free(&builder.unquoted);
    bd_selection_free(&builder.selection);
    free(builder.members);
    free(builder.terms);
    return ok;
}
