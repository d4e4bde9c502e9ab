/* name_writer.h: users' names, written so that they stay text in each kind of result. */
#ifndef BD_IO_NAME_WRITER_H
#define BD_IO_NAME_WRITER_H

#include "io/writer.h"

/* One field of a text result: as it is, or quoted so that it holds no separator. */
void bd_write_field(bd_writer *writer, const char *name);
void bd_write_json_string(bd_writer *writer, const char *name);
/* One CSV cell. A name that a spreadsheet would take for a formula gets a leading apostrophe, and
 * so does one that starts with an apostrophe, so that a reader can always drop one. */
void bd_write_csv_cell(bd_writer *writer, const char *name);

#endif
