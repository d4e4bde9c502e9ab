#include "io/input_utf16.h"

#include "base/quote.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_MASK = 0xfc00, LONGEST = 4 };

static uint32_t unit_at(const bd_input_buffer *from, size_t offset, bool big_endian)
{
    const unsigned char *pair = (const unsigned char *)from->bytes + from->start + offset;
    return (uint32_t)(pair[!big_endian] << 8 | pair[big_endian]);
}

/* Sets `size` to the bytes of the first character, or to 0 if they have not all come. */
static bool next_character(const bd_input_buffer *from, bool big_endian, uint32_t *code,
                           size_t *size, bd_error *err)
{
    *size = 0;
    if (bd_input_buffer_unread(from) < 2)
        return true;
    *code = unit_at(from, 0, big_endian);
    if ((*code & SURROGATE_MASK) == HIGH_SURROGATE) {
        if (bd_input_buffer_unread(from) < 4)
            return true;
        uint32_t low = unit_at(from, 2, big_endian);
        if ((low & SURROGATE_MASK) == LOW_SURROGATE) {
            *code = 0x10000 + ((*code - HIGH_SURROGATE) << 10 | (low - LOW_SURROGATE));
            *size = 4;
        }
    } else if ((*code & SURROGATE_MASK) != LOW_SURROGATE) {
        *size = 2;
    }
    return *size || bd_fail(err, "the UTF-16 text holds half of a surrogate pair");
}

bool bd_utf16_decode(bool big_endian, bd_input_buffer *from, bd_input_buffer *to, bd_error *err)
{
    while (bd_input_buffer_room(to) >= LONGEST) {
        uint32_t code;
        size_t size;
        if (!next_character(from, big_endian, &code, &size, err))
            return false;
        if (!size) {
            to->ended = from->ended;
            return !from->ended || !bd_input_buffer_unread(from) ||
                   bd_fail(err, "unexpected end of file inside a UTF-16 character");
        }
        from->start += size;
        bd_input_buffer_append(to, bd_utf8_write(to->bytes + to->end, code));
    }
    return true;
}
