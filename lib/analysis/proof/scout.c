#include "analysis/proof/scout.h"

#include "analysis/vector_copy.h"

enum { MOST_LEADS = 64, MOST_BARREN_BATCHES = 4 };

/* About what the solver takes for an easy pair, in seconds. */
static const double pair_worth = 1e-3;

bool bd_scout_init(bd_scout *scout, const bd_question *question, bd_engine *engine, uint64_t seed,
                   bd_error *err)
{
    return bd_sampler_init(&scout->sampler, question, engine, seed, err) &&
           bd_vectors_init(&scout->leads, question->input_count, MOST_LEADS, err) &&
           BD_ALLOC_ZEROED(scout->places, question->output_count, err);
}

/* When there are too many, a new lead takes the place of an old one. */
static void add_lead(bd_scout *scout, const bd_vectors *block, uint32_t index)
{
    bd_vectors *leads = &scout->leads;
    uint32_t place = leads->count < MOST_LEADS
                         ? leads->count++
                         : bd_random_below(&scout->sampler.random, MOST_LEADS);
    bd_copy_vector(leads, place, block, index);
}

/* Settles the lane's pairs that the column shows, and marks a vector that did so in `fruitful`. */
static void harvest(bd_scout *scout, uint32_t lane, const bd_column *column, uint64_t *fruitful)
{
    bd_pairs *pairs = scout->pairs;
    for (uint32_t i = 0; i < column->count; i++)
        scout->places[column->outputs[i]] = i + 1;
    for (size_t pair = pairs->starts[lane]; pair < pairs->starts[lane + 1]; pair++) {
        uint32_t place = scout->places[pairs->outputs[pair]];
        if (place && bd_pairs_standing(pairs, pair) == BD_STANDING_OPEN &&
            bd_pairs_settle(pairs, lane, pair, BD_STANDING_DEPENDS)) {
            scout->stats->by_simulation++;
            bd_set_bit(fruitful, bd_sampler_first_hit(&scout->sampler, column, place - 1));
        }
    }
    for (uint32_t i = 0; i < column->count; i++)
        scout->places[column->outputs[i]] = 0;
}

static bool try_part(bd_scout *scout, bd_error *err)
{
    const bd_pairs *pairs = scout->pairs;
    bd_sampler *sampler = &scout->sampler;
    uint64_t fruitful[BD_BATCH_WORDS] = {0};
    for (uint32_t rank = 0; rank < pairs->lane_count; rank++) {
        uint32_t lane = bd_evaluator_lane_at(sampler->evaluator, rank);
        if (lane >= pairs->traced_count || !bd_pairs_lane_is_open(pairs, lane))
            continue;
        if (bd_deadline_passed(scout->deadline))
            return true;
        bd_column column;
        if (!bd_evaluator_column(sampler->evaluator, lane, &column, err))
            return false;
        harvest(scout, lane, &column, fruitful);
    }
    for (uint32_t v = 0, added = 0; v < sampler->part.count && added < MOST_LEADS; v++)
        if (bd_bit(fruitful, v)) {
            add_lead(scout, &sampler->part, v);
            added++;
        }
    scout->stats->vectors += sampler->part.count;
    return true;
}

/* `profit` is the solver's time that the batch saved, less its own. */
static bool try_batch(bd_scout *scout, double *profit, bd_error *err)
{
    double start = bd_seconds_now();
    uint64_t before = scout->stats->by_simulation;
    for (uint32_t first = 0; first < BD_BATCH_SIZE && !bd_deadline_passed(scout->deadline);
         first += scout->sampler.part.count)
        if (!bd_sampler_load(&scout->sampler, first, err) || !try_part(scout, err))
            return false;
    *profit =
        (double)(scout->stats->by_simulation - before) * pair_worth - (bd_seconds_now() - start);
    return true;
}

static bool try_leads(bd_scout *scout, double *profit, bd_error *err)
{
    bd_vectors *leads = &scout->leads;
    uint32_t first = leads->count - BD_MIN(leads->count, BD_BATCH_WORDS);
    bd_sampler_vary(&scout->sampler, leads, first);
    leads->count = first;
    return try_batch(scout, profit, err);
}

bool bd_scout_roam(bd_scout *scout, bd_error *err)
{
    for (unsigned barren = 0, turn = 0; barren < MOST_BARREN_BATCHES; turn++) {
        double profit;
        bool guess = turn % 4 == 0 || !scout->leads.count;
        if (guess)
            bd_sampler_guess(&scout->sampler);
        if (!(guess ? try_batch(scout, &profit, err) : try_leads(scout, &profit, err)))
            return false;
        barren = profit > 0 ? 0 : barren + 1;
    }
    return true;
}

bool bd_scout_follow(bd_scout *scout, const bd_vectors *found, double seconds, bd_error *err)
{
    add_lead(scout, found, 0);
    scout->credit += seconds;
    while (scout->leads.count && scout->credit > 0 && !bd_deadline_passed(scout->deadline)) {
        double profit;
        if (!try_leads(scout, &profit, err))
            return false;
        scout->credit += profit;
    }
    return true;
}

void bd_scout_free(bd_scout *scout)
{
    bd_sampler_free(&scout->sampler);
    bd_vectors_free(&scout->leads);
    free(scout->places);
}
