/* input_utf16.h: the layer of an input that turns UTF-16, as Windows tools write it, into UTF-8. */
#ifndef BD_IO_INPUT_UTF16_H
#define BD_IO_INPUT_UTF16_H

#include "io/input_buffer.h"

/* Converts whole characters into the room that `to` has, and ends `to` after the last. */
bool bd_utf16_decode(bool big_endian, bd_input_buffer *from, bd_input_buffer *to,
                     bd_error *err) BD_MUST_USE;

#endif
