/* input_source.h: the layers under an input. The raw bytes come first; the first few bytes of each
 * layer decide whether gzip or UTF-16 is stacked on it. Errors carry no path. */
#ifndef BD_IO_INPUT_SOURCE_H
#define BD_IO_INPUT_SOURCE_H

#include "io/input_gzip.h"

typedef struct bd_input_source {
    int descriptor; /* -1 if the bytes are in `memory` */
    const char *memory;
    size_t memory_left;
    bd_input_buffer layers[3]; /* raw; unpacked, if gzip; decoded, if UTF-16 */
    unsigned top;
    bd_gzip *gzip;
    bool big_endian;
    bool settled; /* no further layer can come, so the top one may be read */
} bd_input_source;

/* Moves some bytes one layer up, or ends a layer. If that means waiting for the descriptor and
 * `stalled` is not NULL, it sets that instead. */
bool bd_input_source_advance(bd_input_source *source, bool *stalled, bd_error *err) BD_MUST_USE;
void bd_input_source_free(bd_input_source *source); /* leaves the descriptor open */

#endif
