#include "io/input_gzip.h"

#ifdef BD_HAVE_ZLIB

#include <limits.h>
#include <zlib.h>

enum { GZIP_WRAPPER = 16 };

struct bd_gzip {
    z_stream stream;
    bool between_members;
};

bd_gzip *bd_gzip_new(bd_error *err)
{
    bd_gzip *gzip;
    if (!BD_ALLOC_ZEROED(gzip, 1, err))
        return NULL;
    if (inflateInit2(&gzip->stream, GZIP_WRAPPER + MAX_WBITS) != Z_OK) {
        free(gzip);
        bd_fail_memory(err);
        return NULL;
    }
    return gzip;
}

static int inflate_once(z_stream *stream, bd_input_buffer *from, bd_input_buffer *to)
{
    uInt offered = (uInt)BD_MIN(bd_input_buffer_unread(from), UINT_MAX);
    uInt room = (uInt)BD_MIN(bd_input_buffer_room(to), UINT_MAX);
    stream->next_in = (Bytef *)from->bytes + from->start;
    stream->avail_in = offered;
    stream->next_out = (Bytef *)to->bytes + to->end;
    stream->avail_out = room;
    int status = inflate(stream, Z_NO_FLUSH);
    from->start += offered - stream->avail_in;
    bd_input_buffer_append(to, room - stream->avail_out);
    return status;
}

bool bd_gzip_unpack(bd_gzip *gzip, bd_input_buffer *from, bd_input_buffer *to, bd_error *err)
{
    if (gzip->between_members) {
        /* Archivers pad with zeros, which gzip itself ignores. */
        while (from->start < from->end && !from->bytes[from->start])
            from->start++;
        if (from->start == from->end) {
            to->ended = from->ended;
            return true;
        }
    }
    int status = inflate_once(&gzip->stream, from, to);
    gzip->between_members = status == Z_STREAM_END;
    if (status == Z_STREAM_END)
        status = inflateReset(&gzip->stream);
    if (status == Z_BUF_ERROR)
        return !from->ended || bd_fail(err, "unexpected end of file: the gzip data is cut short");
    if (status == Z_MEM_ERROR)
        return bd_fail_memory(err);
    return status == Z_OK || bd_fail(err, "the gzip data is damaged: %s",
                                     gzip->stream.msg ? gzip->stream.msg : zError(status));
}

void bd_gzip_free(bd_gzip *gzip)
{
    if (gzip)
        inflateEnd(&gzip->stream);
    free(gzip);
}

#else

static bool refuse(bd_error *err)
{
    bd_fail(err, "this is gzip data, and booldiff was built without zlib");
    return bd_hint(err, "install zlib (Debian: zlib1g-dev) and build again, or pipe it from zcat");
}

bd_gzip *bd_gzip_new(bd_error *err)
{
    refuse(err);
    return NULL;
}

bool bd_gzip_unpack(bd_gzip *gzip, bd_input_buffer *from, bd_input_buffer *to, bd_error *err)
{
    (void)gzip;
    (void)from;
    (void)to;
    return refuse(err);
}

void bd_gzip_free(bd_gzip *gzip)
{
    (void)gzip;
}

#endif
