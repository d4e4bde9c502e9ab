/* tuning_options.h: the options that never change a result, and the report of --stats. */
#ifndef BD_OPTIONS_TUNING_OPTIONS_H
#define BD_OPTIONS_TUNING_OPTIONS_H

#include "eval/stats.h"
#include "options/option.h"
#include "session/console.h"

typedef struct bd_tuning_options {
    bd_tuning tuning;
    bool stats;
} bd_tuning_options;

/* --threads, --memory, --kernel, --engine, --intern and --stats. */
extern const bd_option_group bd_tuning_group;
/* The same for a command that evaluates nothing, so that a script can give them to every call. */
extern const bd_option_group bd_idle_tuning_group;

/* One line "stats: GROUP: TEXT", for a command's own figures. */
void bd_report_stats_line(bd_console *console, const char *group, const char *format, ...)
    BD_PRINTF(3);
/* The engines' counters, unless `stats` is NULL; then peak memory and time. */
void bd_report_stats(bd_console *console, const bd_eval_stats *stats);

#endif
