/* The threads of a comparison, from set-up to clean-up. */
#include "analysis/comparison/comparison_parts.h"

bool bd_run_comparers(bd_comparison *comparison, const bd_comparer_kind *kind, void *run,
                      unsigned count, bd_error *err)
{
    char *workers = bd_alloc_zeroed(count, kind->size, err);
    if (!workers)
        return false;
    bool ok = true;
    unsigned started = 0;
    while (ok && started < count)
        ok = kind->init(workers + kind->size * started++, run, err);
    ok = ok && bd_ring_run(&kind->job, workers, count, kind->size, err);
    for (unsigned i = 0; i < started; i++)
        kind->release(workers + kind->size * i);
    free(workers);
    comparison->stats.threads = count;
    return ok;
}
