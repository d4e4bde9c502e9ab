#include "session/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

size_t bd_heap_limit(void)
{
    struct rlimit all, data;
    if (getrlimit(RLIMIT_AS, &all) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return SIZE_MAX;
    rlim_t lower = all.rlim_cur < data.rlim_cur ? all.rlim_cur : data.rlim_cur;
    return lower != RLIM_INFINITY && lower < SIZE_MAX ? (size_t)lower : SIZE_MAX;
}

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)

#include <malloc.h>
#include <unistd.h>

enum {
    SMALL_RUN = 512 << 10,
    RESERVE = 96 << 20,       /* of addresses; a page costs memory only once it is touched */
    USUAL_PAD = 128 << 10,    /* glibc's default */
    LARGEST_IN_HEAP = 8 << 20 /* past the reserve, larger blocks are mapped and advised singly */
};

/* Reading and lowering a large circuit touch each of some tens of megabytes once, and on small
 * pages the faults take a third of the time. */
static void prefer_huge_pages(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, RESERVE + LARGEST_IN_HEAP);
    mallopt(M_TOP_PAD, RESERVE);
    char *start = sbrk(0);
    void *volatile forces_growth = malloc(SMALL_RUN);
    free(forces_growth);
    char *end = sbrk(0);
    mallopt(M_TOP_PAD, USUAL_PAD);
    /* The first stretch keeps small pages, so that a small run never pays to clear a huge one. */
    start += SMALL_RUN + (SMALL_RUN - (uintptr_t)start % SMALL_RUN);
    if (start < end)
        (void)madvise(start, (size_t)(end - start), MADV_HUGEPAGE); /* only advice */
}

/* Under a limit nothing is reserved, and threads share one arena. An arena of a thread's own takes
 * 64 MiB of addresses, and a thread that is denied one makes system calls for every allocation. */
void bd_heap_tune(void)
{
    if (bd_heap_limit() == SIZE_MAX)
        prefer_huge_pages();
    else
        mallopt(M_ARENA_MAX, 1);
}

#else

void bd_heap_tune(void)
{
}

#endif
