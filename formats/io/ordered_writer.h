/* ordered_writer.h: one thread's share of an output that threads of a ring write in block order.
 * Once a block's turn has come, its text goes out in pieces that stay in the cache. Until then it
 * is held, and a thread that holds too much waits, so memory does not follow the block's size. */
#ifndef BD_IO_ORDERED_WRITER_H
#define BD_IO_ORDERED_WRITER_H

#include "base/ring.h"
#include "io/writer.h"

typedef struct bd_ordered_writer {
    bd_writer text; /* write here */
    bd_writer *out;
    bd_turn *turn;
    bool has_turn;
    size_t most_held, next_look;
} bd_ordered_writer;

bd_ordered_writer bd_ordered_writer_to(bd_writer *out, size_t memory);
void bd_ordered_writer_begin(bd_ordered_writer *writer, bd_turn *turn);
/* In the ring's commit: writes what is left of the block, and flushes. */
bool bd_ordered_writer_commit(bd_ordered_writer *writer, bd_error *err) BD_MUST_USE;
void bd_ordered_writer_free(bd_ordered_writer *writer);

bool bd_ordered_writer_look(bd_ordered_writer *writer, bd_error *err) BD_MUST_USE;

/* Call this after each line or so. */
static inline bool bd_ordered_writer_pass_on(bd_ordered_writer *writer, bd_error *err)
{
    return writer->text.length < writer->next_look || bd_ordered_writer_look(writer, err);
}

#endif
