/* vector_checksum.h: a fingerprint of listed vectors, so that a saved result can recognise them.
 * It is a sum with one term for each bit that is 1, made from the input's name and the vector's
 * number. So it depends neither on how the vectors come in blocks, nor on the order of the inputs,
 * nor on inputs that stay 0. Saved results hold it: it must never change. */
#ifndef BD_ANALYSIS_VECTOR_CHECKSUM_H
#define BD_ANALYSIS_VECTOR_CHECKSUM_H

#include "base/names.h"
#include "question/vectors.h"

typedef struct bd_vector_tally {
    uint64_t count, checksum;
} bd_vector_tally;

/* Gives the vectors of `inner` and adds them to `tally`. Borrows both. */
bd_vector_source *bd_tallied_source_new(bd_vector_source *inner, const bd_names *input_names,
                                        bd_vector_tally *tally, bd_error *err);

#endif
