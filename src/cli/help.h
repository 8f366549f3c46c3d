/* --help, from a command's tables. */
#pragma once

#include "commands/command.h"

enum { RC_INVOKED_SIZE = 64 };

/* As typed in a usage line: "-o, --output FILE" or "--cone full|half". */
typedef struct {
    char text[160];
} rc_option_label;

rc_option_label rc_help_label(const rc_option *option);

/* `invoked` is the command as typed, such as "rigcal lut info". */
rc_option_label rc_help_usage(const rc_command *command, const char *invoked);
void rc_help_write(FILE *stream, const rc_command *command, const char *invoked);
