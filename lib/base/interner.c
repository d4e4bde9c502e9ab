#include "base/interner.h"

#include <string.h>

#include "base/hash.h"

typedef struct bd_interner_slot {
    uint32_t hash;
    uint32_t entry; /* the string's number + 1, or 0 if the slot is free */
} slot;

static uint32_t hash_of(const char *bytes, size_t length)
{
    return (uint32_t)bd_hash_stable(0, bytes, length);
}

static slot *probe(const bd_interner *interner, uint32_t hash, const char *bytes, size_t length)
{
    for (size_t i = hash;; i++) {
        slot *s = &interner->slots[i & (interner->slot_count - 1)];
        if (!s->entry)
            return s;
        if (s->hash == hash && bd_names_length(&interner->names, s->entry - 1) == length &&
            (!length || memcmp(bd_names_get(&interner->names, s->entry - 1), bytes, length) == 0))
            return s;
    }
}

static bool make_room(bd_interner *interner, size_t more, bd_error *err)
{
    size_t count = BD_MAX(interner->slot_count, 16);
    while (count / 2 < interner->names.count + more)
        count *= 2;
    if (count == interner->slot_count)
        return true;
    slot *slots;
    if (!BD_ALLOC_ZEROED(slots, count, err))
        return false;
    for (size_t old = 0; old < interner->slot_count; old++) {
        if (!interner->slots[old].entry)
            continue;
        size_t i = interner->slots[old].hash;
        while (slots[i & (count - 1)].entry)
            i++;
        slots[i & (count - 1)] = interner->slots[old];
    }
    free(interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
    return true;
}

static bool add_hashed(bd_interner *interner, uint32_t hash, const char *bytes, size_t length,
                       uint32_t *number, bd_error *err)
{
    slot *s = probe(interner, hash, bytes, length);
    if (!s->entry) {
        if (!bd_names_add(&interner->names, bytes, length, err))
            return false;
        *s = (slot){hash, interner->names.count};
    }
    *number = s->entry - 1;
    return true;
}

bool bd_interner_add(bd_interner *interner, const char *bytes, size_t length, uint32_t *number,
                     bd_error *err)
{
    return make_room(interner, 1, err) &&
           add_hashed(interner, hash_of(bytes, length), bytes, length, number, err);
}

bool bd_interner_add_all(bd_interner *interner, const bd_names *names, uint32_t *numbers,
                         bd_error *err)
{
    if (!make_room(interner, names->count, err))
        return false;
    /* Each place holds its name's hash until it gets its number. */
    for (uint32_t i = 0; i < names->count; i++)
        numbers[i] = hash_of(bd_names_get(names, i), bd_names_length(names, i));
    for (uint32_t i = 0; i < names->count; i++) {
        if (names->count - i > BD_PROBES_AHEAD)
            __builtin_prefetch(
                &interner->slots[numbers[i + BD_PROBES_AHEAD] & (interner->slot_count - 1)]);
        if (!add_hashed(interner, numbers[i], bd_names_get(names, i), bd_names_length(names, i),
                        &numbers[i], err))
            return false;
    }
    return true;
}

uint32_t bd_interner_find(const bd_interner *interner, const char *bytes, size_t length)
{
    if (!interner->slot_count)
        return BD_NOT_FOUND;
    const slot *s = probe(interner, hash_of(bytes, length), bytes, length);
    return s->entry ? s->entry - 1 : BD_NOT_FOUND;
}

void bd_interner_free(bd_interner *interner)
{
    bd_names_free(&interner->names);
    free(interner->slots);
    *interner = (bd_interner){0};
}
