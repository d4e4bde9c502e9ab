/* console.h: all that goes to stderr: errors, notes, reports and the progress bar.
 * Any thread may call these. Whatever prints first erases the bar. */
#ifndef BD_SESSION_CONSOLE_H
#define BD_SESSION_CONSOLE_H

#include "base/error.h"

typedef struct bd_console {
    bd_notes notes;
    bd_progress progress; /* draws after a second, and erases itself on reaching the total */
    const char *unit;     /* what progress counts; "vectors" unless a command changes it */
    bool quiet;
    bool is_terminal, has_colour, bar_is_shown;
    double started, next_draw;
    /* The first report of the present count, from which the time left is estimated. */
    double count_started;
    uint64_t first_done, last_done, total;
} bd_console;

/* The console must not move afterwards. */
void bd_console_init(bd_console *console);
/* Call this before results are printed, as they may go to the same terminal. */
void bd_console_clear_progress(bd_console *console);
void bd_console_error(bd_console *console, const bd_error *err);
/* One line that the user asked for, so not hidden by --quiet. */
void bd_console_report(bd_console *console, const char *format, ...) BD_PRINTF(2);
/* Seconds since the program began. */
double bd_console_elapsed(const bd_console *console);

#endif
