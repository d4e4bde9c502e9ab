#include <string.h>

#include "base/ring.h"
#include "base/tests/check.h"

enum { WORKERS = 4, BLOCKS = 300, NEVER = BLOCKS + 1 };

typedef struct job {
    unsigned claim_fails_at, work_fails_from;
    unsigned claimed, committed;
} job;

typedef struct worker {
    job *job;
    unsigned block;
} worker;

static bool claim(void *argument, bool *claimed, bd_error *err)
{
    worker *w = argument;
    w->block = w->job->claimed++;
    *claimed = w->block < BLOCKS;
    return w->block != w->job->claim_fails_at || bd_fail(err, "claim %u", w->block);
}

static bool work(void *argument, bd_turn *turn, bd_error *err)
{
    const worker *w = argument;
    if (w->block >= w->job->work_fails_from)
        return bd_fail(err, "work %u", w->block);
    if (w->block % 3 == 0 && !bd_turn_wait(turn))
        return false;
    BD_CHECK(w->block % 3 || bd_turn_has_come(turn));
    BD_CHECK(!bd_turn_has_come(turn) || w->job->committed == w->block);
    return true;
}

static bool commit(void *argument, bd_error *err)
{
    (void)err;
    worker *w = argument;
    BD_CHECK(w->job->committed++ == w->block);
    return true;
}

static void expect(job j, unsigned committed, const char *message)
{
    worker workers[WORKERS] = {{&j, 0}, {&j, 0}, {&j, 0}, {&j, 0}};
    bd_error err = {0};
    bool ok =
        bd_ring_run(&(bd_ring_job){claim, work, commit}, workers, WORKERS, sizeof *workers, &err);
    BD_CHECK(ok == !*message && strcmp(err.message, message) == 0 && j.committed == committed);
}

int main(void)
{
    for (unsigned round = 0; round < 10; round++) {
        expect((job){NEVER, NEVER, 0, 0}, BLOCKS, "");
        expect((job){100, NEVER, 0, 0}, 100, "claim 100");
        expect((job){52, 50, 0, 0}, 50, "work 50");
    }
    return 0;
}
