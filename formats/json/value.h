/* value.h: one small JSON value in memory, as json/reader.h hands it out.
 * No object in it repeats a key and no string holds a NUL. Every function but bd_json_type_of
 * accepts NULL and values of the wrong type, so that lookups chain and are checked once. */
#ifndef BD_JSON_VALUE_H
#define BD_JSON_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct cJSON bd_json;

typedef enum bd_json_type {
    BD_JSON_NULL,
    BD_JSON_BOOLEAN,
    BD_JSON_NUMBER,
    BD_JSON_STRING,
    BD_JSON_ARRAY,
    BD_JSON_OBJECT
} bd_json_type;

bd_json_type bd_json_type_of(const bd_json *value);
bool bd_json_is(const bd_json *value, bd_json_type type);
const char *bd_json_type_name(bd_json_type type); /* for messages: "a string", "an array" */

const char *bd_json_string(const bd_json *value); /* or NULL */
bool bd_json_is_true(const bd_json *value);
/* False unless the value is a whole number below 2^53 in size, which is where cJSON is exact. */
bool bd_json_integer(const bd_json *value, int64_t *number);
bool bd_json_count(const bd_json *value, uint64_t *number); /* the same, and not negative */

const bd_json *bd_json_member(const bd_json *object, const char *key); /* or NULL */
const bd_json *bd_json_first(const bd_json *container);                /* or NULL */
const bd_json *bd_json_next(const bd_json *item);                      /* or NULL */
const char *bd_json_key(const bd_json *member);
size_t bd_json_length(const bd_json *container); /* walks the items */

#define BD_JSON_FOR_EACH(item, container)                                                          \
    for (const bd_json *item = bd_json_first(container); item; item = bd_json_next(item))

#endif
