#include "io/ordered_writer.h"

enum { PIECE_BYTES = 1 << 17 };

bd_ordered_writer bd_ordered_writer_to(bd_writer *out, size_t memory)
{
    /* Half, because the buffer grows by doubling. */
    return (bd_ordered_writer){.text = bd_writer_to_memory(), .out = out, .most_held = memory / 2};
}

void bd_ordered_writer_begin(bd_ordered_writer *writer, bd_turn *turn)
{
    writer->turn = turn;
    writer->has_turn = false;
    writer->next_look = PIECE_BYTES;
}

static bool write_out(bd_ordered_writer *writer, bd_error *err)
{
    if (!bd_writer_check(&writer->text, err))
        return false;
    bd_write_bytes(writer->out, writer->text.bytes, writer->text.length);
    writer->text.length = 0;
    return bd_writer_check(writer->out, err);
}

bool bd_ordered_writer_look(bd_ordered_writer *writer, bd_error *err)
{
    if (!writer->has_turn) {
        bool is_full = writer->text.length + PIECE_BYTES >= writer->most_held;
        if (is_full && !bd_turn_wait(writer->turn))
            return false;
        writer->has_turn = is_full || bd_turn_has_come(writer->turn);
    }
    if (writer->has_turn && !write_out(writer, err))
        return false;
    writer->next_look = writer->text.length + PIECE_BYTES;
    return true;
}

bool bd_ordered_writer_commit(bd_ordered_writer *writer, bd_error *err)
{
    return write_out(writer, err) && bd_writer_flush(writer->out, err);
}

void bd_ordered_writer_free(bd_ordered_writer *writer)
{
    bd_writer_free(&writer->text);
}
