#include "analysis/proof/miter_cycles.h"

#include <string.h>

#include "base/quote.h"

static uint64_t last_cycle_named(const bd_names *items)
{
    uint64_t last = 0, cycle;
    for (uint32_t i = 0; i < items->count; i++)
        for (const char *at = bd_names_get(items, i); (at = strchr(at, '@'));)
            do {
                size_t length = strspn(++at, "0123456789");
                if (bd_decimal_read(at, length, &cycle))
                    last = BD_MAX(last, cycle);
                at += length;
            } while (*at == '-');
    return last;
}

uint32_t bd_miter_cycles(const bd_request *request)
{
    uint64_t seeds = last_cycle_named(&request->seeds), pins = last_cycle_named(&request->pins);
    uint64_t outputs = last_cycle_named(&request->outputs);
    return (uint32_t)BD_MIN(BD_MAX(BD_MAX(seeds, pins), outputs), BD_SIZE_LIMIT) + 3;
}

bd_lane_span bd_lane_span_of(const bd_question *question, uint32_t lane)
{
    uint32_t final = bd_question_steps(question) - 1, first = final, last = 0;
    for (size_t f = question->lane_starts[lane]; f < question->lane_starts[lane + 1]; f++) {
        uint32_t cycle = question->flips[f].cycle;
        first = BD_MIN(first, cycle == BD_EVERY_CYCLE ? 0 : cycle);
        last = BD_MAX(last, BD_MIN(cycle, final));
    }
    return (bd_lane_span){.start = first, .lasts = first < last};
}

/* A seed such as "a@0+b" is a lane for each cycle of b. The one for the last cycle would be taken
 * for a held lane, and those for later cycles would be lost. `marks` has a number for each node. */
static bool ties_cycles(const bd_question *question, uint32_t lane, uint32_t *marks)
{
    uint32_t final = bd_question_steps(question) - 1;
    size_t begin = question->lane_starts[lane], end = question->lane_starts[lane + 1];
    if (!bd_lane_span_of(question, lane).lasts)
        return false;
    for (size_t f = begin; f < end; f++)
        if (question->flips[f].cycle == BD_EVERY_CYCLE || question->flips[f].cycle + 1 == final)
            marks[question->flips[f].node] = lane + 1;
    for (size_t f = begin; f < end; f++)
        if (question->flips[f].cycle == final && marks[question->flips[f].node] != lane + 1)
            return true;
    return false;
}

bool bd_miter_check_lanes(const bd_question *question, bd_error *err)
{
    uint32_t *marks, lane = 0;
    if (!BD_ALLOC_ZEROED(marks, question->netlist->graph.node_count, err))
        return false;
    while (lane < question->lane_count && !ties_cycles(question, lane, marks))
        lane++;
    free(marks);
    if (lane == question->lane_count)
        return true;
    bd_fail(err,
            "the lane %s ties flips in set cycles to a flip in any cycle, which a miter cannot do",
            bd_show(bd_names_get(&question->lane_names, lane)).text);
    return bd_hint(err, "give every part of the seed an '@', or make them separate seeds");
}
