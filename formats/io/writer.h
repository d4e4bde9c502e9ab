/* writer.h: buffered output to a descriptor or to memory.
 * The first failure sticks and later writes do nothing, so a printer checks once, with
 * bd_writer_flush, or now and then with bd_writer_check if it runs long. */
#ifndef BD_IO_WRITER_H
#define BD_IO_WRITER_H

#include "base/alloc.h"

typedef struct bd_writer {
    int descriptor;   /* -1 if the bytes stay in `bytes` */
    const char *path; /* for messages; borrowed */
    char *bytes;
    size_t length, capacity;
    int failure; /* an errno value, or 0 */
} bd_writer;

bd_writer bd_writer_to_descriptor(int descriptor, const char *path);
bd_writer bd_writer_to_memory(void);
bool bd_writer_check(const bd_writer *writer, bd_error *err) BD_MUST_USE;
bool bd_writer_flush(bd_writer *writer, bd_error *err) BD_MUST_USE;
void bd_writer_free(bd_writer *writer); /* neither flushes nor closes */

char *bd_writer_make_room(bd_writer *writer, size_t size);

/* Room for `size` bytes, or NULL after a failure. Add what was used to `length`. */
static inline char *bd_writer_room(bd_writer *writer, size_t size)
{
    if (size < writer->capacity - writer->length)
        return writer->bytes + writer->length;
    return bd_writer_make_room(writer, size);
}

static inline void bd_write_char(bd_writer *writer, char c)
{
    char *room = bd_writer_room(writer, 1);
    if (room) {
        *room = c;
        writer->length++;
    }
}

void bd_write_bytes(bd_writer *writer, const char *bytes, size_t length);
void bd_write(bd_writer *writer, const char *text);
void bd_write_number(bd_writer *writer, uint64_t number);
void bd_write_format(bd_writer *writer, const char *format, ...) BD_PRINTF(2);

#endif
