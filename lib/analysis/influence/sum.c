#include "analysis/influence/sum.h"

#include "analysis/influence/lanes.h"
#include "analysis/influence/outputs.h"
#include "base/hash.h"

/* Appends the pairs of one output, which `sum` has ended up to. */
static void add_output_pairs(bd_pair_counts *sum, const bd_pair_counts *a, const bd_pair_counts *b,
                             uint32_t output)
{
    size_t i = a->starts[output], a_end = a->starts[output + 1];
    size_t j = b->starts[output], b_end = b->starts[output + 1];
    size_t place = sum->starts[output];
    for (; i < a_end || j < b_end; place++) {
        uint32_t a_lane = i < a_end ? a->lanes[i] : UINT32_MAX;
        uint32_t b_lane = j < b_end ? b->lanes[j] : UINT32_MAX;
        sum->lanes[place] = BD_MIN(a_lane, b_lane);
        sum->counts[place] = a_lane <= b_lane ? a->counts[i++] : 0;
        sum->counts[place] += b_lane <= a_lane ? b->counts[j++] : 0;
    }
    sum->starts[output + 1] = place;
}

static bool add_pairs(bd_influence *sum, const bd_influence *more, bd_error *err)
{
    size_t most = bd_influence_pairs_seen(sum) + bd_influence_pairs_seen(more);
    bd_pair_counts both = {0};
    bool ok = BD_ALLOC_ZEROED(both.starts, (size_t)sum->output_count + 1, err) &&
              BD_ALLOC(both.lanes, most, err) && BD_ALLOC(both.counts, most, err);
    for (uint32_t output = 0; ok && output < sum->output_count; output++)
        add_output_pairs(&both, &sum->pairs, &more->pairs, output);
    bd_pair_counts_free(ok ? &sum->pairs : &both);
    if (ok)
        sum->pairs = both;
    return ok;
}

bool bd_influence_add(bd_influence *sum, const bd_influence *more, bd_error *err)
{
    if (sum->pairs.starts && !add_pairs(sum, more, err))
        return false;
    if (sum->lanes)
        bd_lane_counts_add(sum->lanes, more->lanes, sum->lane_count);
    if (sum->outputs)
        bd_output_counts_add(sum->outputs, more->outputs, sum->output_count);
    sum->vector_count += more->vector_count;
    return true;
}

static uint64_t hash_three(uint64_t hash, uint64_t a, uint64_t b, uint64_t c)
{
    return bd_hash_word(bd_hash_word(bd_hash_word(hash, a), b), c);
}

uint64_t bd_influence_checksum(const bd_influence *influence, unsigned kind)
{
    uint64_t hash = bd_hash_word(0, influence->vector_count);
    if (kind == BD_COUNT_PAIRS) {
        const bd_pair_counts *pairs = &influence->pairs;
        for (uint32_t output = 0; output < influence->output_count; output++)
            for (size_t i = pairs->starts[output]; i < pairs->starts[output + 1]; i++)
                hash = hash_three(hash, output, pairs->lanes[i], pairs->counts[i]);
    } else if (kind == BD_COUNT_LANES) {
        for (uint32_t i = 0; i < influence->lane_count; i++) {
            const bd_lane_counts *lane = &influence->lanes[i];
            hash = hash_three(hash, lane->observed, lane->latent, lane->flips);
            hash = bd_hash_word(hash, lane->first);
        }
    } else {
        for (uint32_t i = 0; i < influence->output_count; i++) {
            const bd_output_counts *output = &influence->outputs[i];
            hash = hash_three(hash, output->ones, output->total, output->most);
        }
    }
    return hash;
}
