/* cells.h: the cells of one row of a table, as a spreadsheet saves them. */
#ifndef BD_VECTORS_CELLS_H
#define BD_VECTORS_CELLS_H

#include "question/items.h"

typedef struct bd_cell {
    bd_text raw;     /* with its quotes, but without the blanks around it */
    bd_text content; /* without either; a quote in it is still doubled */
} bd_cell;

typedef struct bd_cells {
    bd_text rest;
    char separator;
    bool is_over;
} bd_cells;

static inline bd_cells bd_cells_of(bd_text row, char separator)
{
    return (bd_cells){row, separator, false};
}

/* False after the last cell. A comment ends the row. */
bool bd_cells_next(bd_cells *cells, bd_cell *cell);

/* True if the text starts with '#', and not as a spreadsheet's "#N/A" or "#REF!" does. */
bool bd_is_comment(bd_text text);

#endif
