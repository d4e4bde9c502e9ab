/* alloc.h: allocation that checks its size computation and reports failure.
 * Everything here is released with free(). A count of 0 still gives a pointer. */
#ifndef BD_BASE_ALLOC_H
#define BD_BASE_ALLOC_H

#include <stddef.h>
#include <stdlib.h>

#include "base/error.h"

void *bd_alloc(size_t count, size_t size, bd_error *err) BD_MUST_USE;
void *bd_alloc_zeroed(size_t count, size_t size, bd_error *err) BD_MUST_USE;
/* Aligned to 64 bytes, as the kernels need. */
void *bd_alloc_aligned(size_t count, size_t size, bd_error *err) BD_MUST_USE;
char *bd_copy_string(const char *bytes, size_t length, bd_error *err) BD_MUST_USE;

/* `array_address` is the address of a pointer. On failure the array is left as it was. */
bool bd_grow(void *array_address, size_t *capacity, size_t needed, size_t size,
             bd_error *err) BD_MUST_USE;
/* The same for an aligned array, of which the first `used` items are kept. */
bool bd_grow_aligned(void *array_address, size_t *capacity, size_t used, size_t needed, size_t size,
                     bd_error *err) BD_MUST_USE;

/* These assign to `pointer` and are true on success, so that they chain with &&. */
#define BD_ALLOC(pointer, count, err)                                                              \
    (((pointer) = bd_alloc(count, sizeof *(pointer), err)) != NULL)
#define BD_ALLOC_ZEROED(pointer, count, err)                                                       \
    (((pointer) = bd_alloc_zeroed(count, sizeof *(pointer), err)) != NULL)
/* Makes room for `needed` items in all, doubling as it goes. `capacity` is a size_t. */
#define BD_RESERVE(pointer, capacity, needed, err)                                                 \
    ((size_t)(needed) <= (capacity) ||                                                             \
     bd_grow(&(pointer), &(capacity), needed, sizeof *(pointer), err))

#define BD_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define BD_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BD_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
