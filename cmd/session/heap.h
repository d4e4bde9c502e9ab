/* heap.h: fits the allocator to the addresses that the process may use. */
#ifndef BD_SESSION_HEAP_H
#define BD_SESSION_HEAP_H

#include <stddef.h>

/* The lower of `ulimit -v` and `ulimit -d`, in bytes; SIZE_MAX if there is neither. */
size_t bd_heap_limit(void);

/* Call it before any thread starts. It does nothing where the system has no such settings. */
void bd_heap_tune(void);

#endif
