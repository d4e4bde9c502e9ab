#include "rewrite/validation.h"

#include <stdio.h>

bd_validation bd_validation_of(bd_validity validity, const char *format, ...)
{
    bd_validation validation = {.validity = validity};
    va_list args;
    va_start(args, format);
    (void)vsnprintf(validation.detail, sizeof validation.detail, format, args);
    va_end(args);
    return validation;
}

bool bd_any_validator_failed(const bd_validation *validations)
{
    for (int v = 0; v < BD_VALIDATOR_COUNT; v++)
        if (validations[v].validity == BD_VALIDITY_FAIL)
            return true;
    return false;
}

const char *bd_validator_name(bd_validator validator)
{
    static const char *const names[BD_VALIDATOR_COUNT] = {"V1", "V2", "V3", "V4", "EQ"};
    return names[validator];
}

const char *bd_validity_name(bd_validity validity)
{
    static const char *const names[] = {"skip", "pass", "fail"};
    return names[validity];
}
