/* renamer.h: the names in a file that is being written.
 * The circuit's own names are reserved first, so a name that is made up later is never one of them.
 */
#ifndef BD_CIRCUIT_RENAMER_H
#define BD_CIRCUIT_RENAMER_H

#include "base/interner.h"

/* What a format allows in a name. */
typedef struct bd_spelling {
    const char *format; /* for notes */
    /* NULL if every name is allowed. Otherwise the empty name is not, and '_' must be. */
    bool (*allows)(unsigned char byte, bool is_last);
} bd_spelling;

/* Set the first two members and zero the rest. */
typedef struct bd_renamer {
    bd_spelling spelling;
    const bd_notes *notes;
    bd_interner taken;
    bd_names draft;
    uint32_t replaced;
} bd_renamer;

bool bd_can_spell(const bd_spelling *spelling, const char *name);

/* In each of these, `number` is a name's number in `taken`. */

/* Gives BD_NOT_FOUND for a name that the format cannot spell. */
bool bd_renamer_reserve(bd_renamer *renamer, const char *name, uint32_t *number,
                        bd_error *err) BD_MUST_USE;
/* A new name: `stem` with '_' for each byte not allowed, and "_POSITION" added if that is taken. */
bool bd_renamer_invent(bd_renamer *renamer, const char *stem, uint32_t position, uint32_t *number,
                       bd_error *err) BD_MUST_USE;
/* The same, with a note that the `kind` of signal called `name` loses its name. */
bool bd_renamer_replace(bd_renamer *renamer, const char *kind, const char *name, uint32_t position,
                        uint32_t *number, bd_error *err) BD_MUST_USE;
/* Only the first few replacements get a note of their own. This one counts the rest. */
void bd_renamer_sum_up(const bd_renamer *renamer);
void bd_renamer_free(bd_renamer *renamer);

/* Valid until a name is added. */
static inline const char *bd_renamer_name(const bd_renamer *renamer, uint32_t number)
{
    return bd_names_get(&renamer->taken.names, number);
}

#endif
