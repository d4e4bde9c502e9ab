#include "base/alloc.h"

#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 64, PAGE = 4096, HUGE_PAGE = 2 << 20, FIRST_CAPACITY = 16 };

static bool total_bytes(size_t count, size_t size, size_t *bytes)
{
    if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX)
        return false;
    *bytes = BD_MAX(*bytes, 1);
    return true;
}

/* On large circuits, page faults and TLB misses otherwise cost as much as the work. */
static void prefer_huge_pages(char *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    if (bytes >= HUGE_PAGE) {
        size_t lead = (uintptr_t)block % PAGE;
        (void)madvise(block - lead, bytes + lead, MADV_HUGEPAGE); /* only advice */
    }
#else
    (void)block;
    (void)bytes;
#endif
}

static void *checked(void *block, size_t bytes, bd_error *err)
{
    if (block)
        prefer_huge_pages(block, bytes);
    else
        bd_fail_memory(err);
    return block;
}

void *bd_alloc(size_t count, size_t size, bd_error *err)
{
    size_t bytes;
    void *block = total_bytes(count, size, &bytes) ? malloc(bytes) : NULL;
    return checked(block, bytes, err);
}

void *bd_alloc_zeroed(size_t count, size_t size, bd_error *err)
{
    size_t bytes;
    void *block = total_bytes(count, size, &bytes) ? calloc(1, bytes) : NULL;
    return checked(block, bytes, err);
}

void *bd_alloc_aligned(size_t count, size_t size, bd_error *err)
{
    size_t bytes;
    void *block = NULL;
    if (total_bytes(count, size, &bytes)) {
        size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : ALIGNMENT;
        bytes = (bytes + alignment - 1) / alignment * alignment;
        block = aligned_alloc(alignment, bytes);
    }
    return checked(block, bytes, err);
}

char *bd_copy_string(const char *bytes, size_t length, bd_error *err)
{
    char *copy = bd_alloc(length + 1, 1, err);
    if (copy) {
        memcpy(copy, bytes, length);
        copy[length] = '\0';
    }
    return copy;
}

static size_t next_capacity(size_t capacity, size_t needed)
{
    size_t doubled = capacity > SIZE_MAX / 2 ? needed : BD_MAX(2 * capacity, FIRST_CAPACITY);
    return BD_MAX(doubled, needed);
}

bool bd_grow(void *array_address, size_t *capacity, size_t needed, size_t size, bd_error *err)
{
    size_t count = next_capacity(*capacity, needed), bytes;
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = total_bytes(count, size, &bytes) ? realloc(array, bytes) : NULL;
    if (!checked(array, bytes, err))
        return false;
    memcpy(array_address, &array, sizeof array);
    *capacity = count;
    return true;
}

bool bd_grow_aligned(void *array_address, size_t *capacity, size_t used, size_t needed, size_t size,
                     bd_error *err)
{
    size_t count = next_capacity(*capacity, needed);
    void *old, *array = bd_alloc_aligned(count, size, err);
    if (!array)
        return false;
    memcpy(&old, array_address, sizeof old);
    if (used)
        memcpy(array, old, used * size);
    free(old);
    memcpy(array_address, &array, sizeof array);
    *capacity = count;
    return true;
}
