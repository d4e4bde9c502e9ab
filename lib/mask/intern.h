/* intern.h: the store's table of its masks by content. A hash only finds candidates: two masks
 * share a handle only after a comparison of all their words or lanes. */
#ifndef BD_MASK_INTERN_H
#define BD_MASK_INTERN_H

#include "mask/store.h"

/* Makes room for one more entry. */
bool bd_intern_reserve(bd_store *store, bd_error *err) BD_MUST_USE;
/* A live mask equal to `fresh`; or `fresh`, which is then in the table. */
bd_handle bd_intern(bd_store *store, bd_handle fresh);
void bd_intern_forget(bd_store *store, bd_handle handle);

#endif
