/* Some parsers crash on damaged files. The library says which file it has handed to one, and the program
 * turns a crash there into an error. */
#pragma once

/* Until rc_crash_unblame, a crash on this thread is the fault of a file. The message reads as any error's. */
void rc_crash_blame(const char *format, ...) __attribute__((format(printf, 1, 2)));
void rc_crash_unblame(void);

/* From now on, a crash that is blamed, or follows a failed allocation, prints its message, removes unfinished
 * outputs and exits with 2. */
void rc_crash_report_blamed(void);
