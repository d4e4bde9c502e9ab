/* seed_reader.h: a file of seeds, as a list of items or as a JSON array of names and positions. */
#ifndef BD_VECTORS_SEED_READER_H
#define BD_VECTORS_SEED_READER_H

#include "io/input.h"
#include "question/resolve.h"

/* Seeds and, for each, where it was read. A zeroed one is empty. */
typedef struct bd_seed_list {
    bd_names items;
    bd_origin *origins;
    size_t origin_capacity;
} bd_seed_list;

/* Adds the items of a comma-separated list. */
bool bd_seed_list_add(bd_seed_list *seeds, const char *list, bd_error *err) BD_MUST_USE;
/* Adds the items of a file, or of standard input for "-". Borrows the path. */
bool bd_seed_list_read(bd_seed_list *seeds, const char *path, bd_error *err) BD_MUST_USE;
bool bd_seed_list_read_input(bd_seed_list *seeds, bd_input *input, bd_error *err) BD_MUST_USE;
void bd_seed_list_free(bd_seed_list *seeds);

#endif
