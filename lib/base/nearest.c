#include "base/nearest.h"

#include "base/alloc.h"

enum { LONGEST = 128, MOST_EDITS = 3 };

static int folded(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Insertions, deletions, substitutions and swaps of neighbours; letter case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t best = above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            best = BD_MIN(best, BD_MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = BD_MIN(best, two_above[j - 2] + 1);
            row[j] = best;
        }
    }
    return rows[a_length % 3][b_length];
}

bd_nearest bd_nearest_start(const char *typed, size_t length)
{
    size_t allowed = BD_MIN((length + 2) / 3, MOST_EDITS);
    return (bd_nearest){.typed = typed, .typed_length = length, .distance = allowed + 1};
}

void bd_nearest_offer(bd_nearest *nearest, const char *word, size_t length)
{
    size_t longer = BD_MAX(length, nearest->typed_length);
    if (longer > LONGEST || longer - BD_MIN(length, nearest->typed_length) >= nearest->distance)
        return;
    size_t distance = edit_distance(nearest->typed, nearest->typed_length, word, length);
    if (distance < nearest->distance && distance < longer) {
        nearest->best = word;
        nearest->best_length = length;
        nearest->distance = distance;
    }
}
