/* The man page and the bash completion, from the tables that parse the command line. */
#pragma once

#include "cli/help.h"

/* `invoked` is the command as typed, such as "rigcal lut info". */
typedef void rc_command_writer(FILE *stream, const rc_command *command, const char *invoked);

/* Calls `write` for a command and then for each below it. */
void rc_describe_each(FILE *stream, rc_command_writer *write, const rc_command *command, const char *invoked);

void rc_man_page_write(FILE *stream);
void rc_completion_write(FILE *stream);
