/* hex.h: a number of any width, built bit by bit in its lower-case hexadecimal digits. */
#ifndef BD_IO_HEX_H
#define BD_IO_HEX_H

#include <string.h>

#include "io/writer.h"

/* Writes "0x00" with digits enough for `width` bits, or "0" for one bit. Returns the end of the
 * digits, which stay in the writer until its next write; NULL after a failure. */
static inline char *bd_write_hex_zero(bd_writer *writer, size_t width)
{
    size_t digits = (width + 3) / 4;
    if (width > 1)
        bd_write(writer, "0x");
    char *room = bd_writer_room(writer, digits);
    if (!room)
        return NULL;
    memset(room, '0', digits);
    writer->length += digits;
    return room + digits;
}

/* `end` is one past the least significant digit. The digits start out as '0'. */
static inline void bd_hex_set_bit(char *end, size_t bit)
{
    char *digit = end - 1 - bit / 4;
    int value = *digit <= '9' ? *digit - '0' : *digit - 'a' + 10;
    *digit = "0123456789abcdef"[value | 1 << bit % 4];
}

#endif
