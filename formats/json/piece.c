#include "json/piece.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <string.h>

#include "base/quote.h"

enum { FEW_KEYS = 16 };

static bool allow_repeat(const char *key, bd_json_dialect dialect, bd_error *err)
{
    return (dialect == BD_JSON_COMMENT_KEYS && strcmp(key, "comment") == 0) ||
           bd_fail(err, "the key %s is repeated in one object", bd_show(key).text);
}

bool bd_json_add_key(bd_interner *keys, const char *key, bd_json_dialect dialect, uint32_t *number,
                     bd_error *err)
{
    uint32_t known = keys->names.count;
    return bd_interner_add(keys, key, strlen(key), number, err) &&
           (*number == known || allow_repeat(key, dialect, err));
}

static bool check_many_keys(const cJSON *object, bd_json_dialect dialect, bd_error *err)
{
    bd_interner keys = {0};
    uint32_t number;
    const cJSON *member = object->child;
    while (member && bd_json_add_key(&keys, member->string, dialect, &number, err))
        member = member->next;
    bd_interner_free(&keys);
    return !member;
}

static bool check_keys(const cJSON *object, bd_json_dialect dialect, bd_error *err)
{
    size_t count = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (++count > FEW_KEYS)
            return check_many_keys(object, dialect, err);
        for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next)
            if (earlier->string[0] == member->string[0] &&
                strcmp(earlier->string, member->string) == 0 &&
                !allow_repeat(member->string, dialect, err))
                return false;
    }
    return true;
}

static bool check_all_keys(const cJSON *item, bd_json_dialect dialect, bd_error *err)
{
    const cJSON *resume[BD_JSON_DEPTH_LIMIT];
    size_t depth = 0;
    while (item || depth) {
        if (!item) {
            item = resume[--depth];
        } else if (!item->child) {
            item = item->next;
        } else if (item->child->string && !check_keys(item, dialect, err)) {
            return false;
        } else {
            resume[depth++] = item->next;
            item = item->child;
        }
    }
    return true;
}

static bool refuse_syntax(const bd_json_scanner *scanner, uint64_t line, const char *at,
                          bd_error *err)
{
    /* After a bad key, cJSON points one byte too far. */
    if (at > scanner->text && at[-1] != '\n' && at[-1] != ' ')
        at--;
    for (const char *c = scanner->text; c < at; c++)
        line += *c == '\n';
    return bd_fail_at(err, bd_input_name(scanner->input), line,
                      "invalid JSON: a comma, colon or bracket is missing or out of place near %s",
                      bd_show_bytes(at, BD_MIN(strcspn(at, "\n"), 24)).text);
}

bd_json *bd_json_piece_parse(const bd_json_scanner *scanner, uint64_t line, bd_error *err)
{
    const char *stop = scanner->text;
    errno = 0; /* cJSON itself does not tell a failed allocation from bad syntax */
    cJSON *piece = cJSON_ParseWithLengthOpts(scanner->text, scanner->length + 1, &stop, true);
    if (!piece) {
        if (errno == ENOMEM)
            bd_fail_memory(err);
        else
            refuse_syntax(scanner, line, stop, err);
    } else if (!check_all_keys(piece, scanner->dialect, err)) {
        bd_locate(err, bd_input_name(scanner->input), line);
        cJSON_Delete(piece);
        return NULL;
    }
    return piece;
}

void bd_json_piece_free(bd_json *piece)
{
    cJSON_Delete(piece);
}
