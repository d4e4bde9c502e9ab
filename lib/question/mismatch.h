/* mismatch.h: tells the user why an item matched nothing, and what was probably meant. */
#ifndef BD_QUESTION_MISMATCH_H
#define BD_QUESTION_MISMATCH_H

#include "question/side.h"

/* For a text whose selection is not whole. Always false. It looks at every name on the side. */
bool bd_fail_mismatch(bd_side *side, bd_text text, bd_error *err);

#endif
