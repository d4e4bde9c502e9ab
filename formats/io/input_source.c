#include "io/input_source.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "io/input_utf16.h"

enum { LONGEST_SIGNATURE = 4, READ_BYTES = 1 << 18 };

static bool is_readable(int descriptor, int milliseconds)
{
    /* If poll itself fails, the read that follows tells why. */
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) != 0;
}

static bool read_descriptor(int descriptor, char *bytes, size_t *count, bd_error *err)
{
    for (;;) {
        ssize_t got = read(descriptor, bytes, *count);
        if (got >= 0) {
            *count = (size_t)got;
            return true;
        }
        if (errno == EAGAIN)
            (void)is_readable(descriptor, -1);
        else if (errno != EINTR)
            return bd_fail_system(err, NULL, "read", errno);
    }
}

static bool read_raw(bd_input_source *source, bd_error *err)
{
    bd_input_buffer *raw = &source->layers[0];
    if (!bd_input_buffer_reserve(raw, err))
        return false;
    size_t count = BD_MIN(bd_input_buffer_room(raw), READ_BYTES);
    if (source->descriptor >= 0) {
        if (!read_descriptor(source->descriptor, raw->bytes + raw->end, &count, err))
            return false;
    } else if ((count = BD_MIN(count, source->memory_left)) > 0) {
        memcpy(raw->bytes + raw->end, source->memory, count);
        source->memory += count;
        source->memory_left -= count;
    }
    bd_input_buffer_append(raw, count);
    raw->ended = !count;
    return true;
}

static bool decode_layer(bd_input_source *source, unsigned layer, bool *moved, bd_error *err)
{
    bd_input_buffer *from = &source->layers[layer - 1], *to = &source->layers[layer];
    if (!bd_input_buffer_reserve(to, err))
        return false;
    size_t start = from->start, end = to->end;
    if (layer == 1 && source->gzip ? !bd_gzip_unpack(source->gzip, from, to, err)
                                   : !bd_utf16_decode(source->big_endian, from, to, err))
        return false;
    *moved = from->start != start || to->end != end || to->ended;
    return true;
}

static bool starts_with(const bd_input_buffer *buffer, const char *signature)
{
    size_t length = strlen(signature);
    return bd_input_buffer_unread(buffer) >= length &&
           memcmp(buffer->bytes + buffer->start, signature, length) == 0;
}

static bool refuse_other_packing(const bd_input_buffer *buffer, bd_error *err)
{
    static const struct {
        const char *signature, *name, *hint;
    } packings[] = {
        {"\xfd\x37zX", "xz data", "pipe it from xzcat"},
        {"\x28\xb5\x2f\xfd", "Zstandard data", "pipe it from zstdcat"},
        {"BZh9", "bzip2 data", "pipe it from bzcat"},
        {"PK\x03\x04", "a zip archive", "unzip it; if it is a workbook, save the sheet as CSV"},
    };
    for (size_t i = 0; i < BD_COUNT_OF(packings); i++)
        if (starts_with(buffer, packings[i].signature)) {
            bd_fail(err, "this is %s, and only gzip is unpacked", packings[i].name);
            return bd_hint(err, "%s", packings[i].hint);
        }
    return true;
}

/* With no byte order mark, UTF-16 shows as two ASCII characters, each beside a NUL. */
static bool is_unmarked_utf16(const bd_input_buffer *buffer, bool big_endian)
{
    const unsigned char *b = (const unsigned char *)buffer->bytes + buffer->start;
    return bd_input_buffer_unread(buffer) >= 4 && !b[!big_endian] && !b[2 + !big_endian] &&
           b[big_endian] && b[big_endian] < 0x80 && b[2 + big_endian];
}

static void choose_encoding(bd_input_source *source, bd_input_buffer *top)
{
    bool marked = starts_with(top, "\xff\xfe") || starts_with(top, "\xfe\xff");
    if (marked || is_unmarked_utf16(top, false) || is_unmarked_utf16(top, true)) {
        source->big_endian = marked ? starts_with(top, "\xfe") : !top->bytes[top->start];
        top->start += marked ? 2 : 0;
        source->top++;
    } else if (starts_with(top, "\xef\xbb\xbf")) {
        top->start += 3;
    }
    source->settled = true;
}

static bool settle(bd_input_source *source, bd_error *err)
{
    bd_input_buffer *top = &source->layers[source->top];
    size_t length = bd_input_buffer_unread(top);
    /* No signature holds a line ending, and a short first line must not wait for the second. */
    if (length < LONGEST_SIGNATURE && !top->ended &&
        !(length && memchr(top->bytes + top->start, '\n', length)))
        return true;
    if (!source->gzip && starts_with(top, "\x1f\x8b")) {
        source->gzip = bd_gzip_new(err);
        source->top++;
        return source->gzip != NULL;
    }
    choose_encoding(source, top);
    return refuse_other_packing(top, err);
}

bool bd_input_source_advance(bd_input_source *source, bool *stalled, bd_error *err)
{
    bool moved = false;
    for (unsigned layer = source->top; layer > 0 && !moved; layer--)
        if (!decode_layer(source, layer, &moved, err))
            return false;
    if (!moved && stalled && source->descriptor >= 0 && !is_readable(source->descriptor, 0)) {
        *stalled = true;
        return true;
    }
    return (moved || read_raw(source, err)) && (source->settled || settle(source, err));
}

void bd_input_source_free(bd_input_source *source)
{
    for (size_t i = 0; i < BD_COUNT_OF(source->layers); i++)
        free(source->layers[i].bytes);
    bd_gzip_free(source->gzip);
}
