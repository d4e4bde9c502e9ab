#include "session/heap.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SMALL_RUN = 512 << 10,
    RESERVE = 96 << 20,       /* of addresses; a page costs memory only once it is touched */
    USUAL_PAD = 128 << 10,    /* glibc's default */
    LARGEST_IN_HEAP = 8 << 20 /* past the reserve, larger blocks are mapped and advised singly */
};

/* Under a limit, reserved addresses could be what a thread's stack then lacks. */
static bool addresses_are_free(void)
{
    struct rlimit all, data;
    return getrlimit(RLIMIT_AS, &all) == 0 && all.rlim_cur == RLIM_INFINITY &&
           getrlimit(RLIMIT_DATA, &data) == 0 && data.rlim_cur == RLIM_INFINITY;
}

void bd_heap_prefer_huge_pages(void)
{
    if (!addresses_are_free())
        return;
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

#else

void bd_heap_prefer_huge_pages(void)
{
}

#endif
