#include "base/tests/check.h"
#include "eval/tests/shaped_netlists.h"
#include "eval/tests/trial.h"

static void every_engine_is_exact(void)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        bd_trial_shape shape = {{10, 2, 150, 5}, .lanes = 12, .vectors = seed == 1 ? 50 : 3100};
        bd_trial trial = bd_trial_new(seed, shape);
        bool *expected = bd_trial_reference_answer(&trial);
        for (bd_engine_kind engine = BD_ENGINE_AUTO; engine < BD_ENGINE_KINDS; engine++) {
            bd_eval_stats stats = {0};
            bd_tuning tuning = {
                .engine = engine, .threads = 3, .memory = seed < 2 ? 1 << 30 : 120000};
            bd_trial_expect(&trial, expected, tuning, &stats);
            BD_CHECK(seed != 2 || (stats.threads == 3 && stats.blocks > 6));
        }
        free(expected);
        bd_trial_free(&trial);
    }
}

static void threads_share_teams(void)
{
    bd_trial trial =
        bd_trial_on(bd_mixer_netlist(1), 1, (bd_trial_shape){.lanes = 40, .vectors = 1100});
    bool *expected = bd_trial_reference_answer(&trial);
    bd_eval_stats stats = {0};
    bd_tuning tuning = {.engine = BD_ENGINE_CONES, .threads = 3, .memory = 1 << 30};
    bd_trial_expect(&trial, expected, tuning, &stats);
    BD_CHECK(stats.threads == 3 && stats.team_runs);
    free(expected);
    bd_trial_free(&trial);
}

int main(void)
{
    every_engine_is_exact();
    threads_share_teams();
    return 0;
}
