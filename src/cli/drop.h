/* A folder that is dropped on the program is fitted, and its report is opened. */
#pragma once

#include "commands/command.h"

/* After a drop, turns *words into the command for it and names its report; otherwise changes nothing. */
rc_status rc_drop_start(rc_words *words, const char **report, rc_arena *arena, rc_error *err);
/* `report` may be NULL. The window stays unless the fit succeeded and its report is on the screen. */
void rc_drop_finish(const char *report, int exit_code);
