/* algebra.h: exact operations on masks of every kind. Each result is a handle with a reference of
 * its own, and is BD_NONE exactly when the mask is zero. */
#ifndef BD_MASK_ALGEBRA_H
#define BD_MASK_ALGEBRA_H

#include "mask/store.h"

/* The lanes are ascending and distinct, and are not in the store. */
bool bd_mask_from_lanes(bd_store *store, const uint32_t *lanes, size_t count, bd_handle *result,
                        bd_error *err) BD_MUST_USE;
/* Neither operand is BD_NONE. */
bool bd_mask_combine(bd_store *store, bd_mask_op op, bd_handle a, bd_handle b, bd_handle *result,
                     bd_error *err) BD_MUST_USE;

#endif
