/* Names, their quoting and their look-up. */
#include <string.h>

#include "base/decimal.h"
#include "base/interner.h"
#include "base/nearest.h"
#include "base/quote.h"
#include "base/random.h"
#include "base/tests/check.h"

static bool quotes_as(const char *name, bd_quote_style style, const char *expected)
{
    char text[100];
    size_t length = bd_quote(text, name, strlen(name), style);
    return length == strlen(expected) && memcmp(text, expected, length) == 0;
}

static bool unquotes_as(const char *text, const char *expected)
{
    char name[100];
    size_t length, used;
    bd_error err;
    bool ok = bd_unquote(text, strlen(text), name, &length, &used, &err);
    return expected ? ok && strcmp(name, expected) == 0 : !ok;
}

static void quoting_follows_json(void)
{
    BD_CHECK(quotes_as("a b,\"\\\n", BD_QUOTE_FIELD, "\"a\\u0020b\\u002c\\\"\\\\\\n\""));
    BD_CHECK(quotes_as("\b\f\r\t\v/\x7f", BD_QUOTE_JSON, "\"\\b\\f\\r\\t\\u000b/\\u007f\""));
    BD_CHECK(quotes_as("a b,\xc3\xa9\xe9", BD_QUOTE_JSON, "\"a b,\xc3\xa9\\udce9\""));
    BD_CHECK(unquotes_as("\"\\t\\/\\u00E9\\ud83d\\ude00\" rest", "\t/\xc3\xa9\xf0\x9f\x98\x80"));
    const char *bad[] = {"\"open",  "\"\\u0000\"", "\"\\u12\"", "\"\\u12g4\"",
                         "\"\\q\"", "\"\\ud83d\"", "\"\\"};
    for (size_t i = 0; i < BD_COUNT_OF(bad); i++)
        BD_CHECK_THAT(unquotes_as(bad[i], NULL), "%s", bad[i]);
    const char *awkward[] = {"", "-", "#a", "a b", "a,b", "a\"", "a\\", "\x7f"};
    for (size_t i = 0; i < BD_COUNT_OF(awkward); i++)
        BD_CHECK_THAT(bd_needs_quotes(awkward[i], strlen(awkward[i])), "%s", awkward[i]);
    BD_CHECK(!bd_needs_quotes("-a#[3]\xc3\xa9", 8));
}

static void any_bytes_survive_quoting(void)
{
    bd_random random = {1};
    for (unsigned round = 0; round < 5000; round++) {
        char name[9] = {0}, text[BD_QUOTED_MAX(8)];
        for (size_t i = 0; i < 8; i++)
            name[i] = (char)(1 + bd_random_below(&random, 255));
        size_t size = bd_quote(text, name, 8, round % 2), length, used;
        bd_error err;
        BD_CHECK_OK(bd_unquote(text, size, text, &length, &used, &err), err);
        BD_CHECK(used == size && length == 8 && strcmp(text, name) == 0);
    }
}

static void messages_show_no_control_bytes_and_stay_short(void)
{
    char long_name[1000] = {0};
    memset(long_name, '\033', sizeof long_name - 1);
    bd_shown shown = bd_show(long_name);
    BD_CHECK(!strchr(shown.text, '\033') && strstr(shown.text, "\\u001b...'"));
    BD_CHECK(strcmp(bd_show("a b").text, "'a b'") == 0);
}

static const char *nearest_to(const char *typed)
{
    static const char *const words[] = {"a", "cin", "cout", "threads", "format"};
    bd_nearest nearest = bd_nearest_start(typed, strlen(typed));
    for (size_t i = 0; i < BD_COUNT_OF(words); i++)
        bd_nearest_offer(&nearest, words[i], strlen(words[i]));
    return nearest.best ? nearest.best : "";
}

static void misspellings_find_their_word(void)
{
    const char *cases[][2] = {{"cinn", "cin"},       {"cni", "cin"}, {"COUT", "cout"},
                              {"thraed", "threads"}, {"z", ""},      {"memory", ""}};
    for (size_t i = 0; i < BD_COUNT_OF(cases); i++)
        BD_CHECK_THAT(strcmp(nearest_to(cases[i][0]), cases[i][1]) == 0, "%s", cases[i][0]);
}

static void strings_keep_their_numbers(void)
{
    bd_interner interner = {0};
    bd_error err;
    for (uint32_t i = 0; i < 2000; i++) {
        char digits[BD_DECIMAL_MAX];
        size_t length = bd_decimal_write(digits, i % 1000);
        BD_CHECK(bd_interner_find(&interner, digits, length) ==
                 (i < 1000 ? BD_NOT_FOUND : i % 1000));
        uint32_t number;
        BD_CHECK_OK(bd_interner_add(&interner, digits, length, &number, &err), err);
        BD_CHECK(number == i % 1000);
    }
    BD_CHECK(interner.names.count == 1000 &&
             strcmp(bd_names_get(&interner.names, 907), "907") == 0);
    bd_interner_free(&interner);
}

static void sizes_that_overflow_are_refused(void)
{
    uint64_t number;
    BD_CHECK(bd_decimal_read("18446744073709551615", 20, &number) && number == UINT64_MAX);
    BD_CHECK(!bd_decimal_read("18446744073709551616", 20, &number));
    BD_CHECK(!bd_decimal_read("", 0, &number) && !bd_decimal_read("1x", 2, &number));
    bd_error err = {0};
    BD_CHECK(!bd_alloc(SIZE_MAX / 2 + 2, 2, &err) && err.fault == BD_FAULT_MEMORY);
}

int main(void)
{
    quoting_follows_json();
    any_bytes_survive_quoting();
    messages_show_no_control_bytes_and_stay_short();
    misspellings_find_their_word();
    strings_keep_their_numbers();
    sizes_that_overflow_are_refused();
    return 0;
}
