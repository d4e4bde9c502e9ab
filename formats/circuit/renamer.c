#include "circuit/renamer.h"

#include <inttypes.h>
#include <string.h>

#include "base/quote.h"

enum { NOTED_SINGLY = 5 };

bool bd_can_spell(const bd_spelling *spelling, const char *name)
{
    if (!spelling->allows)
        return true;
    for (const char *c = name; *c; c++)
        if (!spelling->allows((unsigned char)*c, !c[1]))
            return false;
    return name[0] != '\0';
}

bool bd_renamer_reserve(bd_renamer *renamer, const char *name, uint32_t *number, bd_error *err)
{
    *number = BD_NOT_FOUND;
    return !bd_can_spell(&renamer->spelling, name) ||
           bd_interner_add(&renamer->taken, name, strlen(name), number, err);
}

static bool start_draft(bd_renamer *renamer, const char *stem, bd_error *err)
{
    renamer->draft.count = 0;
    if (!bd_names_add_string(&renamer->draft, stem[0] ? stem : "_", err))
        return false;
    for (char *c = renamer->draft.text; renamer->spelling.allows && *c; c++)
        if (!renamer->spelling.allows((unsigned char)*c, !c[1]))
            *c = '_';
    return true;
}

bool bd_renamer_invent(bd_renamer *renamer, const char *stem, uint32_t position, uint32_t *number,
                       bd_error *err)
{
    bd_names *draft = &renamer->draft;
    uint32_t first_new = renamer->taken.names.count;
    if (!start_draft(renamer, stem, err))
        return false;
    while (bd_interner_add(&renamer->taken, draft->text, bd_names_length(draft, 0), number, err)) {
        if (*number == first_new)
            return true;
        if (!bd_names_extend(draft, "_", 1, err) || !bd_names_extend_number(draft, position, err))
            break;
    }
    return false;
}

bool bd_renamer_replace(bd_renamer *renamer, const char *kind, const char *name, uint32_t position,
                        uint32_t *number, bd_error *err)
{
    if (!bd_renamer_invent(renamer, name, position, number, err))
        return false;
    if (renamer->replaced++ < NOTED_SINGLY)
        bd_note(renamer->notes, "%s %s is written as %s: %s cannot %s", kind, bd_show(name).text,
                bd_show(bd_renamer_name(renamer, *number)).text, renamer->spelling.format,
                bd_can_spell(&renamer->spelling, name) ? "give two signals one name"
                                                       : "spell that name");
    return true;
}

void bd_renamer_sum_up(const bd_renamer *renamer)
{
    if (renamer->replaced > NOTED_SINGLY)
        bd_note(renamer->notes, "in all, %" PRIu32 " signals are renamed", renamer->replaced);
}

void bd_renamer_free(bd_renamer *renamer)
{
    bd_interner_free(&renamer->taken);
    bd_names_free(&renamer->draft);
}
