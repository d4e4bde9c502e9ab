#include "options/output_options.h"

static const bd_option options[] = {
    {.letter = 'o',
     .value = "FILE",
     .help = "write to FILE, which appears whole or not at all",
     .read = bd_read_text,
     .offset = offsetof(bd_output_options, path),
     .file = BD_FILE_WRITTEN},
    {.name = "quiet",
     .letter = 'q',
     .help = "show no notes and no progress",
     .read = bd_read_flag,
     .offset = offsetof(bd_output_options, quiet)},
    {0},
};

const bd_option_group bd_output_group = {.title = "Output", .options = options};
