#pragma once

#include <stdbool.h>

/* Makes the standard streams carry bytes as they are, and a console show UTF-8 and colours until exit. */
void rc_console_start(void);
/* The console is the shell's too. */
void rc_console_restore(void);
void rc_console_keep(bool keep);
/* Waits for Enter if the window is to be kept and no other process shares it. Also done at exit. */
void rc_console_wait_if_kept(void);
