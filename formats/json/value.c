#include "json/value.h"

#include <cjson/cJSON.h>

#define EXACT_BELOW 0x1p53

bd_json_type bd_json_type_of(const bd_json *value)
{
    if (cJSON_IsString(value))
        return BD_JSON_STRING;
    if (cJSON_IsNumber(value))
        return BD_JSON_NUMBER;
    if (cJSON_IsArray(value))
        return BD_JSON_ARRAY;
    if (cJSON_IsObject(value))
        return BD_JSON_OBJECT;
    return cJSON_IsBool(value) ? BD_JSON_BOOLEAN : BD_JSON_NULL;
}

bool bd_json_is(const bd_json *value, bd_json_type type)
{
    return value && bd_json_type_of(value) == type;
}

const char *bd_json_type_name(bd_json_type type)
{
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "an array",      "an object"};
    return names[type];
}

const char *bd_json_string(const bd_json *value)
{
    return cJSON_GetStringValue(value);
}

bool bd_json_is_true(const bd_json *value)
{
    return cJSON_IsTrue(value);
}

bool bd_json_integer(const bd_json *value, int64_t *number)
{
    if (!cJSON_IsNumber(value) || value->valuedouble <= -EXACT_BELOW ||
        value->valuedouble >= EXACT_BELOW)
        return false;
    *number = (int64_t)value->valuedouble;
    return (double)*number == value->valuedouble;
}

bool bd_json_count(const bd_json *value, uint64_t *number)
{
    int64_t integer;
    if (!bd_json_integer(value, &integer) || integer < 0)
        return false;
    *number = (uint64_t)integer;
    return true;
}

const bd_json *bd_json_member(const bd_json *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const bd_json *bd_json_first(const bd_json *container)
{
    return container ? container->child : NULL;
}

const bd_json *bd_json_next(const bd_json *item)
{
    return item ? item->next : NULL;
}

const char *bd_json_key(const bd_json *member)
{
    return member ? member->string : NULL;
}

size_t bd_json_length(const bd_json *container)
{
    size_t length = 0;
    BD_JSON_FOR_EACH (item, container)
        length++;
    return length;
}
