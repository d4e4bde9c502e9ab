/* heap.h: makes fresh memory cheap. Reading and lowering a large circuit touch each of some tens of
 * megabytes once, and on small pages the faults take a third of the time. */
#ifndef BD_SESSION_HEAP_H
#define BD_SESSION_HEAP_H

/* Call it before any thread starts. It does nothing where the system has no such setting. */
void bd_heap_prefer_huge_pages(void);

#endif
