/* output_options.h: -o and --quiet. */
#ifndef BD_OPTIONS_OUTPUT_OPTIONS_H
#define BD_OPTIONS_OUTPUT_OPTIONS_H

#include "options/option.h"

typedef struct bd_output_options {
    const char *path; /* NULL for stdout; fit for bd_session_open_output */
    bool quiet;       /* the console obeys it without being told */
} bd_output_options;

/* Its title is "Output", which a command's own group before it may share. */
extern const bd_option_group bd_output_group;

#endif
