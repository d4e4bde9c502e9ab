/* nearest.h: finds the word that a misspelt one most likely meant. */
#ifndef BD_BASE_NEAREST_H
#define BD_BASE_NEAREST_H

#include <stddef.h>

typedef struct bd_nearest {
    const char *typed;
    size_t typed_length;
    const char *best; /* borrowed from the offers; NULL while none is close */
    size_t best_length;
    size_t distance;
} bd_nearest;

bd_nearest bd_nearest_start(const char *typed, size_t length);
/* Of equally close offers the first wins. */
void bd_nearest_offer(bd_nearest *nearest, const char *word, size_t length);

#endif
