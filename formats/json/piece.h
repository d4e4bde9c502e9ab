/* piece.h: one value of a document, parsed by cJSON. */
#ifndef BD_JSON_PIECE_H
#define BD_JSON_PIECE_H

#include "base/interner.h"
#include "json/scanner.h"

/* Parses the value that the scanner took last, which began on `line`. NULL on failure. */
bd_json *bd_json_piece_parse(const bd_json_scanner *scanner, uint64_t line, bd_error *err);
void bd_json_piece_free(bd_json *piece); /* accepts NULL */

/* Adds a key to those of its object, and refuses a repeated one. The error has no place. */
bool bd_json_add_key(bd_interner *keys, const char *key, bd_json_dialect dialect, uint32_t *number,
                     bd_error *err) BD_MUST_USE;

#endif
