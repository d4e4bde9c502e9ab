/* output_file.h: a file that appears whole or not at all.
 * The bytes go to a draft in the target's folder, which a rename puts in place. Where the system
 * allows, the draft has no name until it is complete, so that not even SIGKILL leaves it behind.
 * Symbolic links are followed; devices, pipes and open descriptors are written directly. */
#ifndef BD_SESSION_OUTPUT_FILE_H
#define BD_SESSION_OUTPUT_FILE_H

#include <limits.h>
#include <sys/types.h>

#include "io/writer.h"
#include "session/signals.h"

typedef struct bd_output_file {
    bd_writer writer;      /* its descriptor is -1 once closed */
    char target[PATH_MAX]; /* empty if written directly */
    char draft[PATH_MAX];  /* empty while the draft has no name */
    /* What is written directly, or the target's folder; `inode` is 0 if it may be shared. */
    dev_t device;
    ino_t inode;
} bd_output_file;

/* Borrows `path`; NULL or "-" is stdout. The file must not move, and is freed even on failure. */
bool bd_output_file_open(bd_output_file *file, const char *path, bd_error *err) BD_MUST_USE;
bool bd_output_files_collide(const bd_output_file *a, const bd_output_file *b);
/* Flushes, syncs and closes: all that a full disk can fail, with the older file still untouched. */
bool bd_output_file_finish(bd_output_file *file, bd_error *err) BD_MUST_USE;
bool bd_output_file_publish(bd_output_file *file, bd_error *err) BD_MUST_USE;
/* Removes an unpublished draft. After this the other calls do nothing. */
void bd_output_file_free(bd_output_file *file);

#endif
