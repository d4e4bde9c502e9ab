/* Saved counts against other counts, which are made first if the other side is not saved so. */
#include <inttypes.h>

#include "analysis/comparison/comparison_parts.h"

__extension__ typedef unsigned __int128 wide_count;

/* The lead's vectors, as a circuit takes them. */
typedef struct routed_source {
    bd_vector_source base;
    const bd_comparison *comparison;
    bd_vector_source *inner;
    const bd_vector_tap *tap;
    bd_vectors lead;
} routed_source;

/* What one side has for the output in hand, by joint lane. A count of 0 is a pair not seen. */
typedef struct counted_side {
    const bd_pair_counts *pairs;
    uint64_t vector_count;
    size_t begin, end;
    uint64_t *counts;
} counted_side;

typedef struct count_run {
    bd_comparison *comparison;
    counted_side sides[BD_SIDES];
    uint64_t slack; /* the greatest difference that is none */
} count_run;

static bool next_routed(bd_vector_source *base, bd_vectors *block, bd_error *err)
{
    routed_source *source = (routed_source *)base;
    const bd_comparison *c = source->comparison;
    if (source->lead.capacity != block->capacity) {
        bd_vectors_free(&source->lead);
        if (!bd_vectors_init(&source->lead, c->inputs.counts[c->lead], block->capacity, err))
            return false;
    }
    if (!bd_vector_source_read(source->inner, &source->lead, err))
        return false;
    bd_route_vectors(c, bd_other_side(c->lead), &source->lead, 0, source->lead.count, block);
    return bd_tap_vectors(source->tap, &source->lead, err);
}

static bool check_replayed(const bd_side *saved, bd_vector_tally given, bd_error *err)
{
    if (given.count != saved->tally.count)
        bd_fail_at(err, saved->name, 0, "it counts %" PRIu64 " vectors, and %" PRIu64 " were given",
                   saved->tally.count, given.count);
    else if (given.checksum != saved->tally.checksum)
        bd_fail_at(err, saved->name, 0,
                   "it counts other vectors than those given: the checksum differs");
    else
        return true;
    return bd_hint(err, "give --vectors the file that it was recorded with, or record it again");
}

static bool count_circuit(bd_comparison *c, const bd_compare_params *params, bd_influence *counted,
                          bd_error *err)
{
    const bd_side *saved = &c->sides[c->lead];
    bool listed = params->stimulus == BD_STIMULUS_LISTED;
    bd_vector_tally tally = {0};
    bd_vector_source *tallied =
        listed ? bd_tallied_source_new(params->vectors, saved->inputs.names, &tally, err) : NULL;
    if (listed && !tallied)
        return false;
    routed_source source = {.base = {.next = next_routed, .total = saved->tally.count},
                            .comparison = c,
                            .inner = listed ? tallied : params->vectors,
                            .tap = params->tap};
    bd_run_params run = {c->sides[bd_other_side(c->lead)].question, &source.base, params->tuning,
                         params->progress};
    bool ok =
        bd_influence_count(counted, &run, BD_COUNT_PAIRS | BD_COUNT_PAIR_FIRSTS, &c->stats, err) &&
        (!listed || check_replayed(saved, tally, err));
    bd_vectors_free(&source.lead);
    bd_vector_source_free(tallied);
    return ok;
}

static bool count_saved_rows(bd_comparison *c, const bd_compare_params *params,
                             bd_influence *counted, bd_error *err)
{
    const bd_side *rows = &c->sides[c->lead], *saved = &c->sides[bd_other_side(c->lead)];
    bd_vector_tally tally = {0};
    if (!bd_count_rows(rows, params, counted, &tally, err))
        return false;
    bool same = tally.count == saved->tally.count && tally.checksum == saved->tally.checksum;
    if (saved->request->stimulus != BD_STIMULUS_LISTED &&
        !bd_tally_is_generated(tally, rows->inputs, saved->request, &same, err))
        return false;
    return same || bd_fail_different_questions(c, err, "their vectors differ");
}

/* Two exhaustive runs differ in length if a port came or went. One length then divides the other,
 * and the shorter run's counts are scaled up so that rates compare. */
static void load_output(count_run *run, bd_side_id id, uint32_t output)
{
    const bd_comparison *c = run->comparison;
    counted_side *side = &run->sides[id];
    uint32_t own = c->outputs.members[id][output];
    side->begin = own == BD_NOT_FOUND ? 0 : side->pairs->starts[own];
    side->end = own == BD_NOT_FOUND ? 0 : side->pairs->starts[own + 1];
    uint64_t scale = c->vector_count / BD_MAX(side->vector_count, 1);
    for (size_t i = side->begin; i < side->end; i++)
        side->counts[c->lanes.places[id][side->pairs->lanes[i]]] = side->pairs->counts[i] * scale;
}

/* Settles the pairs that a side has and the other has not settled yet, and clears their counts. */
static bool settle_pairs(count_run *run, bd_side_id id, uint32_t output, bd_error *err)
{
    const counted_side *side = &run->sides[id];
    uint64_t *old_counts = run->sides[BD_OLD].counts, *new_counts = run->sides[BD_NEW].counts;
    for (size_t i = side->begin; i < side->end; i++) {
        uint32_t lane = run->comparison->lanes.places[id][side->pairs->lanes[i]];
        uint64_t a = old_counts[lane], b = new_counts[lane];
        old_counts[lane] = new_counts[lane] = 0;
        if (BD_MAX(a, b) - BD_MIN(a, b) <= run->slack)
            continue;
        uint64_t first = (a && b) || !side->pairs->firsts ? BD_NO_VECTOR : side->pairs->firsts[i];
        if (!bd_change_report_add_pair(&run->comparison->report, output, lane,
                                       bd_pair_change_of(a, b), first, err))
            return false;
    }
    return true;
}

static bool compare_pairs(count_run *run, bd_tolerance tolerance, bd_error *err)
{
    bd_comparison *c = run->comparison;
    c->vector_count = BD_MAX(run->sides[BD_OLD].vector_count, run->sides[BD_NEW].vector_count);
    if (tolerance.numerator)
        run->slack =
            (uint64_t)((wide_count)c->vector_count * tolerance.numerator / tolerance.denominator);
    bool ok = BD_ALLOC_ZEROED(run->sides[BD_OLD].counts, c->lanes.names.count, err) &&
              BD_ALLOC_ZEROED(run->sides[BD_NEW].counts, c->lanes.names.count, err);
    for (uint32_t output = 0; ok && output < c->outputs.names.count; output++) {
        load_output(run, BD_OLD, output);
        load_output(run, BD_NEW, output);
        ok = settle_pairs(run, BD_OLD, output, err) && settle_pairs(run, BD_NEW, output, err);
    }
    free(run->sides[BD_OLD].counts);
    free(run->sides[BD_NEW].counts);
    return ok;
}

bool bd_compare_counts(bd_comparison *comparison, const bd_compare_params *params, bd_error *err)
{
    bd_influence counted = {0};
    bool ok = true;
    if (bd_comparison_has(comparison, BD_SIDE_CIRCUIT))
        ok = count_circuit(comparison, params, &counted, err);
    else if (bd_comparison_has(comparison, BD_SIDE_ROWS))
        ok = count_saved_rows(comparison, params, &counted, err);
    count_run run = {.comparison = comparison};
    for (bd_side_id id = BD_OLD; id < BD_SIDES; id++) {
        const bd_side *side = &comparison->sides[id];
        bool is_saved = side->kind == BD_SIDE_COUNTS;
        run.sides[id].pairs = is_saved ? side->counts : &counted.pairs;
        run.sides[id].vector_count = is_saved ? side->tally.count : counted.vector_count;
    }
    ok = ok && compare_pairs(&run, params->tolerance, err);
    bd_influence_free(&counted);
    return ok;
}
