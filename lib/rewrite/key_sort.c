#include "rewrite/key_sort.h"

#include "base/bits.h"

/* Deep circuits have tiny tiers, on which clearing a histogram would cost more than sorting. */
enum { FEWEST_FOR_RADIX = 64, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(bd_tagged_key *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        bd_tagged_key item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key.word > item.key.word; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

static uint64_t bits_that_vary(const bd_tagged_key *items, size_t count)
{
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key.word ^ items[0].key.word;
    return varying;
}

static void sort_by_digit(const bd_tagged_key *from, bd_tagged_key *to, size_t count,
                          unsigned shift)
{
    uint32_t places[DIGITS] = {0};
    for (size_t i = 0; i < count; i++)
        places[(from[i].key.word >> shift) % DIGITS]++;
    for (uint32_t digit = 0, place = 0; digit < DIGITS; digit++) {
        uint32_t length = places[digit];
        places[digit] = place;
        place += length;
    }
    for (size_t i = 0; i < count; i++)
        to[places[(from[i].key.word >> shift) % DIGITS]++] = from[i];
}

const bd_tagged_key *bd_sort_keys(bd_tagged_key *items, bd_tagged_key *spare, size_t count)
{
    if (count < FEWEST_FOR_RADIX) {
        insertion_sort(items, count);
        return items;
    }
    for (uint64_t unsorted = bits_that_vary(items, count); unsorted;) {
        unsigned shift = bd_lowest_bit(unsorted);
        sort_by_digit(items, spare, count, shift);
        unsorted &= ~((uint64_t)(DIGITS - 1) << shift);
        bd_tagged_key *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
