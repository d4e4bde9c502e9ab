/* store_audit.h: the invariant of the mask store, made executable. */
#ifndef BD_MASK_TESTS_STORE_AUDIT_H
#define BD_MASK_TESTS_STORE_AUDIT_H

#include "mask/store.h"

/* Fails the test unless every entry, row and list is accounted for as live, waiting or free, and
 * every live mask is nonzero with a true summary. Returns the number of references held. */
uint64_t bd_store_audit(const bd_store *store);

#endif
