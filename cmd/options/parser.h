/* parser.h: a command's arguments, read by its option tables.
 * Long options must be spelt in full, so that a new option can never break a script. */
#ifndef BD_OPTIONS_PARSER_H
#define BD_OPTIONS_PARSER_H

#include "command.h"

/* argv[0] is the command's name. Fills `settings` and the session's arguments, unless it meets
 * --help, where it sets `wants_help` and stops. */
bool bd_parse_arguments(const bd_command *command, int argc, char **argv, void *settings,
                        bd_session *session, bool *wants_help, bd_error *err) BD_MUST_USE;

#endif
