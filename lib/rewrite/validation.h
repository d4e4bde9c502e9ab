/* validation.h: what a validator concludes, and the words that go with it. */
#ifndef BD_REWRITE_VALIDATION_H
#define BD_REWRITE_VALIDATION_H

#include "base/error.h"

typedef enum bd_validator {
    BD_VALIDATOR_V1,
    BD_VALIDATOR_V2,
    BD_VALIDATOR_V3,
    BD_VALIDATOR_V4,
    BD_VALIDATOR_EQ,
    BD_VALIDATOR_COUNT
} bd_validator;

typedef enum bd_validity { BD_VALIDITY_SKIP, BD_VALIDITY_PASS, BD_VALIDITY_FAIL } bd_validity;

typedef struct bd_validation {
    bd_validity validity;
    char detail[200]; /* what was counted, what is wrong, or why it was skipped; plain ASCII */
} bd_validation;

bd_validation bd_validation_of(bd_validity validity, const char *format, ...) BD_PRINTF(2);
/* True if any of BD_VALIDATOR_COUNT validations is a failure. */
bool bd_any_validator_failed(const bd_validation *validations);
const char *bd_validator_name(bd_validator validator);
const char *bd_validity_name(bd_validity validity);

#endif
