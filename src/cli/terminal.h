/* What depends on whether a person is watching: colour and the progress line. */
#pragma once

#include "commands/command.h"

rc_sink rc_terminal_sink(FILE *stream, rc_format format);
rc_progress rc_terminal_progress(void);
void rc_terminal_clear_progress(void);
