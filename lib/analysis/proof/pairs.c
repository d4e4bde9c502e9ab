#include "analysis/proof/pairs.h"

#include "analysis/proof/reach.h"

/* Once time is up, tracing goes on only while it is quicker than listing every output as open. */
enum { LATE_STEPS_AN_OUTPUT = 8 };

static bool trace_lane(bd_pairs *pairs, size_t *capacity, const bd_problem *problem,
                       bd_reach *reach, uint32_t limit, bd_error *err)
{
    uint32_t lane = pairs->traced_count, output;
    size_t end = pairs->starts[lane];
    bd_reach_clear(reach);
    for (size_t s = problem->lane_starts[lane]; s < problem->lane_starts[lane + 1]; s++)
        bd_reach_add(reach, 1 + problem->seeds[s]);
    while (bd_reach_next_output(reach, limit, &output)) {
        if (!BD_RESERVE(pairs->outputs, *capacity, end + 1, err))
            return false;
        pairs->outputs[end++] = output;
    }
    if (reach->followed == reach->count) {
        atomic_init(&pairs->open_counts[lane], (unsigned)(end - pairs->starts[lane]));
        pairs->starts[++pairs->traced_count] = end;
    }
    return true;
}

bool bd_pairs_trace(bd_pairs *pairs, const bd_problem *problem, bd_deadline *deadline,
                    bd_error *err)
{
    *pairs =
        (bd_pairs){.lane_count = problem->lane_count, .output_count = problem->graph.output_count};
    bd_reach reach;
    size_t capacity = 0;
    bool ok = bd_reach_init(&reach, &problem->graph, err) &&
              BD_ALLOC_ZEROED(pairs->starts, (size_t)pairs->lane_count + 1, err) &&
              BD_ALLOC(pairs->open_counts, pairs->lane_count, err);
    for (uint32_t lane = 0; ok && lane < pairs->lane_count && lane == pairs->traced_count; lane++) {
        uint32_t limit =
            bd_deadline_passed(deadline) ? LATE_STEPS_AN_OUTPUT * pairs->output_count : UINT32_MAX;
        ok = trace_lane(pairs, &capacity, problem, &reach, limit, err);
    }
    bd_reach_free(&reach);
    return ok && BD_ALLOC_ZEROED(pairs->standings, pairs->starts[pairs->traced_count], err);
}

bool bd_pairs_settle(bd_pairs *pairs, uint32_t lane, size_t pair, bd_standing standing)
{
    unsigned char open = BD_STANDING_OPEN;
    if (!atomic_compare_exchange_strong(&pairs->standings[pair], &open, (unsigned char)standing))
        return false;
    atomic_fetch_sub(&pairs->open_counts[lane], 1);
    return true;
}

void bd_pairs_settle_witnessed(bd_pairs *pairs, uint32_t lane, uint32_t output)
{
    pairs->has_untraced_witness = lane >= pairs->traced_count;
    pairs->witness_lane = lane;
    pairs->witness_output = output;
    if (pairs->has_untraced_witness)
        return;
    for (size_t pair = pairs->starts[lane]; pair < pairs->starts[lane + 1]; pair++)
        if (pairs->outputs[pair] == output)
            bd_pairs_settle(pairs, lane, pair, BD_STANDING_DEPENDS);
}

static bd_standing untraced_standing(const bd_pairs *pairs, uint32_t lane, uint32_t output)
{
    return pairs->has_untraced_witness && lane == pairs->witness_lane &&
                   output == pairs->witness_output
               ? BD_STANDING_DEPENDS
               : BD_STANDING_OPEN;
}

uint64_t bd_pairs_count(const bd_pairs *pairs, bd_standing standing)
{
    size_t stored = pairs->starts[pairs->traced_count];
    uint64_t count = 0;
    if (standing == BD_STANDING_OPEN)
        count = (uint64_t)(pairs->lane_count - pairs->traced_count) * pairs->output_count -
                pairs->has_untraced_witness;
    if (standing == BD_STANDING_DEPENDS)
        count = pairs->has_untraced_witness;
    if (standing == BD_STANDING_INDEPENDENT)
        count = (uint64_t)pairs->traced_count * pairs->output_count - stored;
    for (size_t pair = 0; pair < stored; pair++)
        count += bd_pairs_standing(pairs, pair) == standing;
    return count;
}

/* Output o's entries are starts[o] up to starts[o + 1], each 2 * lane + 1 if it depends. */
static void sort_by_output(const bd_pairs *pairs, size_t *starts, uint32_t *entries)
{
    for (size_t pair = 0; pair < pairs->starts[pairs->traced_count]; pair++)
        starts[pairs->outputs[pair]] += bd_pairs_standing(pairs, pair) != BD_STANDING_INDEPENDENT;
    for (uint32_t o = 0; o < pairs->output_count; o++)
        starts[o + 1] += starts[o];
    for (uint32_t lane = pairs->traced_count; lane--;)
        for (size_t pair = pairs->starts[lane]; pair < pairs->starts[lane + 1]; pair++) {
            bd_standing standing = bd_pairs_standing(pairs, pair);
            if (standing != BD_STANDING_INDEPENDENT)
                entries[--starts[pairs->outputs[pair]]] =
                    2 * lane + (standing == BD_STANDING_DEPENDS);
        }
}

bool bd_pairs_visit(const bd_pairs *pairs, bd_pair_visitor *visit, void *context, bd_error *err)
{
    size_t *starts = NULL;
    uint32_t *entries = NULL;
    bool ok = BD_ALLOC_ZEROED(starts, (size_t)pairs->output_count + 1, err) &&
              BD_ALLOC(entries, pairs->starts[pairs->traced_count], err);
    if (ok)
        sort_by_output(pairs, starts, entries);
    for (uint32_t o = 0; ok && o < pairs->output_count; o++) {
        for (size_t i = starts[o]; ok && i < starts[o + 1]; i++)
            ok = visit(context, o, entries[i] / 2,
                       entries[i] % 2 ? BD_STANDING_DEPENDS : BD_STANDING_OPEN, err);
        for (uint32_t lane = pairs->traced_count; ok && lane < pairs->lane_count; lane++)
            ok = visit(context, o, lane, untraced_standing(pairs, lane, o), err);
    }
    free(starts);
    free(entries);
    return ok;
}

void bd_pairs_free(bd_pairs *pairs)
{
    free(pairs->starts);
    free(pairs->outputs);
    free(pairs->standings);
    free(pairs->open_counts);
    *pairs = (bd_pairs){0};
}
