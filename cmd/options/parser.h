/* parser.h: a command's arguments, read by its option tables.
 * Long options must be spelt in full, so that a new option can never break a script. */
#ifndef BD_OPTIONS_PARSER_H
#define BD_OPTIONS_PARSER_H

#include "command.h"

typedef enum bd_wish { BD_WISH_RUN, BD_WISH_HELP, BD_WISH_VERSION } bd_wish;

/* argv[0] is the command's name. Fills `settings` and the session's arguments, but stops at --help
 * or --version. */
bool bd_parse_arguments(const bd_command *command, int argc, char **argv, void *settings,
                        bd_session *session, bd_wish *wish, bd_error *err) BD_MUST_USE;

#endif
