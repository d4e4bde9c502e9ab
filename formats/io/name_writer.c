#include "io/name_writer.h"

#include <string.h>

#include "base/quote.h"

static void write_quoted(bd_writer *writer, const char *name, size_t length, bd_quote_style style)
{
    char *room = bd_writer_room(writer, length < SIZE_MAX / 8 ? BD_QUOTED_MAX(length) : SIZE_MAX);
    if (room)
        writer->length += bd_quote(room, name, length, style);
}

void bd_write_field(bd_writer *writer, const char *name)
{
    size_t length = strlen(name);
    if (bd_needs_quotes(name, length))
        write_quoted(writer, name, length, BD_QUOTE_FIELD);
    else
        bd_write_bytes(writer, name, length);
}

void bd_write_json_string(bd_writer *writer, const char *name)
{
    write_quoted(writer, name, strlen(name), BD_QUOTE_JSON);
}

void bd_write_csv_cell(bd_writer *writer, const char *name)
{
    /* Spreadsheets skip blanks before they look for a formula. */
    char first = name[strspn(name, " ")];
    bool guarded = first && strchr("=+-@\t\r\n'", first);
    bool quoted = !name[0] || strpbrk(name, ",;\" \t\r\n");
    if (quoted)
        bd_write_char(writer, '"');
    if (guarded)
        bd_write_char(writer, '\'');
    for (; *name; name++) {
        if (*name == '"')
            bd_write_char(writer, '"');
        bd_write_char(writer, *name);
    }
    if (quoted)
        bd_write_char(writer, '"');
}
