/* fields.h: takes a line of a text result apart. Fields are split by blanks, and hold none. */
#ifndef BD_RESULTS_FIELDS_H
#define BD_RESULTS_FIELDS_H

#include <string.h>

#include "base/names.h"

typedef struct bd_field {
    const char *bytes;
    size_t length;
} bd_field;

/* Takes the first field off `rest`. It is empty if there is none. */
bd_field bd_field_take(bd_field *rest);
/* Adds the name that the field spells, with or without quotes. */
bool bd_field_add_name(bd_field field, bd_names *names, bd_error *err) BD_MUST_USE;
/* False unless the field is 16 lower-case hex digits. */
bool bd_field_read_checksum(bd_field field, uint64_t *number);

static inline bd_field bd_field_of(const char *text)
{
    return (bd_field){text, strlen(text)};
}

static inline bool bd_field_is(bd_field field, const char *word)
{
    return field.length == strlen(word) && !memcmp(field.bytes, word, field.length);
}

#endif
