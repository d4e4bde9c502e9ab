#include "analysis/influence/avalanche.h"

#include "analysis/influence/binomial.h"

/* Twice the distance from half of the vectors, which is a whole number. */
static uint64_t imbalance(uint64_t count, uint64_t vectors)
{
    uint64_t rest = vectors - count;
    return count > rest ? count - rest : rest - count;
}

static void offer(bd_avalanche *worst, uint32_t output, uint32_t lane, uint64_t count,
                  uint64_t vectors)
{
    bool is_first = !output && !lane;
    if (is_first || imbalance(count, vectors) > imbalance(worst->count, vectors)) {
        worst->output = output;
        worst->lane = lane;
        worst->count = count;
    }
}

/* Returns the sum of the output's counts. Of the pairs never seen, only the first can matter. */
static double scan_output(const bd_influence *influence, uint32_t output, bd_avalanche *worst)
{
    const bd_pair_counts *pairs = &influence->pairs;
    uint32_t next_lane = 0;
    double sum = 0;
    for (size_t i = pairs->starts[output]; i < pairs->starts[output + 1]; i++) {
        if (pairs->lanes[i] > next_lane)
            offer(worst, output, next_lane, 0, influence->vector_count);
        offer(worst, output, pairs->lanes[i], pairs->counts[i], influence->vector_count);
        next_lane = pairs->lanes[i] + 1;
        sum += (double)pairs->counts[i];
    }
    if (next_lane < influence->lane_count)
        offer(worst, output, next_lane, 0, influence->vector_count);
    return sum;
}

static void judge_sample(bd_avalanche *result, uint64_t vectors)
{
    double risk = BD_AVALANCHE_RISK_PERCENT / 100.0, tails = 2 * (double)result->pairs;
    uint64_t count = result->count, rest = vectors - count;
    result->low = 1 - bd_binomial_upper_limit(rest, vectors, risk / tails);
    result->high = bd_binomial_upper_limit(count, vectors, risk / tails);
    double bound = tails * bd_binomial_lower_tail(BD_MIN(count, rest), vectors, 0.5);
    result->p_value = BD_MIN(bound, 1);
    result->significant = result->p_value < risk;
}

bd_avalanche bd_avalanche_of(const bd_influence *influence, bool exact)
{
    bd_avalanche result = {.pairs = (uint64_t)influence->output_count * influence->lane_count};
    if (!result.pairs)
        return result;
    uint64_t vectors = influence->vector_count;
    double sum = 0;
    for (uint32_t output = 0; output < influence->output_count; output++)
        sum += scan_output(influence, output, &result);
    result.mean = sum / (double)result.pairs / (double)vectors;
    result.offset = (double)imbalance(result.count, vectors) / 2 / (double)vectors;
    if (exact) {
        result.low = result.high = (double)result.count / (double)vectors;
        result.significant = imbalance(result.count, vectors) != 0;
        result.p_value = result.significant ? 0 : 1;
    } else {
        judge_sample(&result, vectors);
    }
    return result;
}
