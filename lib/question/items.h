/* items.h: cutting typed text into selector items and assignments.
 * Quotes only protect separators and spell awkward bytes, and items keep theirs until they are
 * matched, so that a request can be recorded as it was typed. */
#ifndef BD_QUESTION_ITEMS_H
#define BD_QUESTION_ITEMS_H

#include <string.h>

#include "base/names.h"
#include "base/quote.h"

#define BD_NET_PREFIX "net:"
#define BD_NO_BREAK_SPACE "\xc2\xa0"

typedef struct bd_text {
    const char *bytes;
    size_t length;
} bd_text;

/* Adds the items of a comma-separated list. Blanks around an item are dropped, those inside it are
 * kept. A list without any item is an error. */
bool bd_items_add_list(bd_names *items, const char *list, bd_error *err) BD_MUST_USE;
/* Adds each assignment of a list as "SELECTOR=VALUE". */
bool bd_items_add_assignments(bd_names *items, const char *list, bd_error *err) BD_MUST_USE;
/* Adds a name as an item, in quotes if it needs them there or in an assignment. */
bool bd_items_add_name(bd_names *items, const char *name, size_t length, bd_error *err) BD_MUST_USE;

/* These take the next piece off the front of `rest`, and leave `*word` or `*selector` empty if
 * there is none. Pieces are split by blanks or commas, and one that starts with '#' ends them. */
bool bd_take_word(bd_text *rest, bd_text *word, bd_error *err) BD_MUST_USE;
bool bd_take_assignment(bd_text *rest, bd_text *selector, bd_text *value,
                        bd_error *err) BD_MUST_USE;

/* Where `c` first stands outside quotes, or the length if nowhere. */
size_t bd_find_unquoted(bd_text text, char c);
/* Adds the text that an item spells, without its quotes. */
bool bd_names_add_unquoted(bd_names *names, bd_text item, bd_error *err) BD_MUST_USE;

/* The bytes of the blank that starts the text, or 0. The no-break space is a blank too. */
static inline size_t bd_blank_length(const char *text, size_t length)
{
    if (!length)
        return 0;
    if (text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r'))
        return 1;
    return length > 1 && !memcmp(text, BD_NO_BREAK_SPACE, 2) ? 2 : 0;
}

bd_text bd_text_trim(bd_text text);

static inline bd_text bd_text_from(bd_text text, size_t start)
{
    return (bd_text){text.bytes + start, text.length - start};
}

static inline bd_text bd_text_of(const char *string)
{
    return (bd_text){string, strlen(string)};
}

static inline bool bd_text_starts_with(bd_text text, const char *start)
{
    return text.length >= strlen(start) && !memcmp(text.bytes, start, strlen(start));
}

static inline bool bd_text_is(bd_text text, const char *string)
{
    return text.length == strlen(string) && bd_text_starts_with(text, string);
}

static inline bool bd_text_has(bd_text text, char c)
{
    return text.length && memchr(text.bytes, c, text.length);
}

static inline bd_shown bd_show_text(bd_text text)
{
    return bd_show_bytes(text.bytes, text.length);
}

static inline bd_text bd_text_of_name(const bd_names *names, uint32_t index)
{
    return (bd_text){bd_names_get(names, index), bd_names_length(names, index)};
}

#endif
