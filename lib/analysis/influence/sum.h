/* sum.h: putting together counts that were made apart. */
#ifndef BD_ANALYSIS_INFLUENCE_SUM_H
#define BD_ANALYSIS_INFLUENCE_SUM_H

#include "analysis/influence/influence.h"

/* Adds counts of the same kinds for the same question, made on other vectors. Neither may have
 * firsts for its pairs. */
bool bd_influence_add(bd_influence *sum, const bd_influence *more, bd_error *err) BD_MUST_USE;

/* Of the counts of one kind, such as BD_COUNT_LANES. It is saved in files, so it must not change.
 */
uint64_t bd_influence_checksum(const bd_influence *influence, unsigned kind);

#endif
