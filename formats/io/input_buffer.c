#include "io/input_buffer.h"

#include <string.h>

enum { LEAST_ROOM = 1 << 15 };

bool bd_input_buffer_reserve(bd_input_buffer *buffer, bd_error *err)
{
    if (buffer->capacity - buffer->end > LEAST_ROOM)
        return true;
    if (buffer->start) {
        memmove(buffer->bytes, buffer->bytes + buffer->start, bd_input_buffer_unread(buffer));
        buffer->end -= buffer->start;
        buffer->start = 0;
    }
    /* Room in proportion to what is kept pays for the next move. */
    size_t room = BD_MAX(2 * (size_t)LEAST_ROOM, buffer->end / 2);
    if (!BD_RESERVE(buffer->bytes, buffer->capacity, buffer->end + room, err))
        return false;
    bd_input_buffer_append(buffer, 0);
    return true;
}
