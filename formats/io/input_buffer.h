/* input_buffer.h: a queue of bytes between two layers of an input. A zeroed one is empty.
 * Invariant: once it has storage, a NUL follows the unread bytes. */
#ifndef BD_IO_INPUT_BUFFER_H
#define BD_IO_INPUT_BUFFER_H

#include "base/alloc.h"

typedef struct bd_input_buffer {
    char *bytes;
    size_t start, end, capacity;
    bool ended; /* nothing more will be appended */
} bd_input_buffer;

/* Makes room for a good-sized read at `end`. It may move the unread bytes. */
bool bd_input_buffer_reserve(bd_input_buffer *buffer, bd_error *err) BD_MUST_USE;

static inline size_t bd_input_buffer_unread(const bd_input_buffer *buffer)
{
    return buffer->end - buffer->start;
}

static inline size_t bd_input_buffer_room(const bd_input_buffer *buffer)
{
    return buffer->capacity - buffer->end - 1;
}

/* Takes in `count` bytes that were written at `end`. */
static inline void bd_input_buffer_append(bd_input_buffer *buffer, size_t count)
{
    buffer->end += count;
    buffer->bytes[buffer->end] = '\0';
}

#endif
