/* input_gzip.h: the layer of an input that unpacks gzip, members joined end to end included. */
#ifndef BD_IO_INPUT_GZIP_H
#define BD_IO_INPUT_GZIP_H

#include "io/input_buffer.h"

typedef struct bd_gzip bd_gzip;

/* In a build without zlib, this fails and says what to install. */
bd_gzip *bd_gzip_new(bd_error *err);
/* Unpacks what it can into the room that `to` has, and ends `to` after the last member. */
bool bd_gzip_unpack(bd_gzip *gzip, bd_input_buffer *from, bd_input_buffer *to,
                    bd_error *err) BD_MUST_USE;
void bd_gzip_free(bd_gzip *gzip); /* accepts NULL */

#endif
