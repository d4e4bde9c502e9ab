/* help.h: what --help and --version print, made from the command and option tables. */
#ifndef BD_OPTIONS_HELP_H
#define BD_OPTIONS_HELP_H

#include "command.h"

void bd_write_program_help(bd_writer *out);
void bd_write_command_help(bd_writer *out, const bd_command *command);
void bd_write_version(bd_writer *out);

#endif
