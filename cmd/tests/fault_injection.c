/* fault_injection.c: the linker puts these between the program and the C library, to make
 * booldiff-faulty. The environment says what goes wrong:
 *   BOOLDIFF_FAIL_ALLOCATION=N   allocation N, from 1, fails; with 0 they are counted on stderr
 *   BOOLDIFF_NO_UNNAMED_FILES    the file system lacks O_TMPFILE
 *   BOOLDIFF_FSYNC_ERROR=N       fsync fails with that errno
 * Blocks that are still held at the end are reported on stderr. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);
int __real_open64(const char *path, int flags, ...);
int __real_fsync(int descriptor);

static atomic_ulong allocations;
static atomic_long held;

static bool is_doomed(unsigned long number)
{
    const char *doomed = getenv("BOOLDIFF_FAIL_ALLOCATION");
    return doomed && strtoul(doomed, NULL, 10) == number;
}

static bool may_allocate(void)
{
    if (!is_doomed(++allocations))
        return true;
    errno = ENOMEM;
    return false;
}

static void *hold(void *block)
{
    held += block != NULL;
    return block;
}

__attribute__((destructor)) static void report_counts(void)
{
    if (held > 0)
        (void)fprintf(stderr, "leaked %ld blocks\n", atomic_load(&held));
    if (is_doomed(0))
        (void)fprintf(stderr, "allocations %lu\n", atomic_load(&allocations));
}

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? hold(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? hold(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *old, size_t size)
{
    if (!old)
        return __wrap_malloc(size);
    return may_allocate() ? __real_realloc(old, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return may_allocate() ? hold(__real_aligned_alloc(alignment, size)) : NULL;
}

void __wrap_free(void *block)
{
    held -= block != NULL;
    __real_free(block);
}

int __wrap_open64(const char *path, int flags, ...)
{
    bool is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    if (is_unnamed && getenv("BOOLDIFF_NO_UNNAMED_FILES")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list args;
    va_start(args, flags);
    mode_t mode = is_unnamed || flags & O_CREAT ? va_arg(args, mode_t) : 0;
    va_end(args);
    return __real_open64(path, flags, mode);
}

int __wrap_fsync(int descriptor)
{
    const char *number = getenv("BOOLDIFF_FSYNC_ERROR");
    if (!number)
        return __real_fsync(descriptor);
    errno = (int)strtol(number, NULL, 10);
    return -1;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
