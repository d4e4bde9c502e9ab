/* signals.h: removes unfinished files when a signal ends the program, which then dies of that
 * signal as it would have. */
#ifndef BD_SESSION_SIGNALS_H
#define BD_SESSION_SIGNALS_H

#include <signal.h>

enum { BD_OUTPUTS_MAX = 4 }; /* of one run */

/* Signals that the parent chose to ignore, as nohup does, stay ignored. */
void bd_signals_install(void);

/* Borrows the path until it is forgotten. Hold signals from creating the file until this call. */
void bd_signals_watch_file(const char *path);
void bd_signals_forget_file(const char *path);
/* For another end that cannot return to main. */
void bd_signals_remove_files(void);

sigset_t bd_signals_hold(void);
void bd_signals_release(const sigset_t *before);

#endif
