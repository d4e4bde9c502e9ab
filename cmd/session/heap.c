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
    RESERVE = 128 << 20,      /* of addresses; a page costs memory only once it is touched */
    USUAL_PAD = 128 << 10,    /* glibc's default */
    LARGEST_IN_HEAP = 8 << 20 /* past the reserve, larger blocks are mapped and advised singly */
};

static bool is_unlimited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

void bd_heap_prefer_huge_pages(void)
{
    if (!is_unlimited(RLIMIT_AS) || !is_unlimited(RLIMIT_DATA))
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
