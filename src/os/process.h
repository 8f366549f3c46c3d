/* The process: how it starts, how it shares the machine, and how it is interrupted. Only the program sets
 * these up; the library changes nothing of the process unless asked. */
#pragma once

#include <rigcal/arena.h>
#include <stdbool.h>

/* Call first. Readies the standard streams and OpenBLAS, and gives the words after the program's name as a
 * POSIX shell would: in UTF-8, with wildcards expanded. */
rc_status rc_process_start(const char ***words, size_t *count, rc_arena *arena, char **argv, rc_error *err);
/* Sets the number of OpenMP threads: `asked`, or for 0 one for each core. */
void rc_process_set_threads(int asked);
unsigned rc_process_id(void);

/* Has Ctrl-C, a closed terminal or pipe and a request to terminate call `clean_up` before they end the
 * process. A signal that is ignored stays so. */
void rc_interrupts_catch(void (*clean_up)(void));
/* Between these, no other thread is between them and no interrupt is handled. They do not nest. */
void rc_interrupts_block(void);
void rc_interrupts_allow(void);

/* Has a crash call `last_words` on the thread that crashed. Should that give a text, it goes to stderr and
 * the process exits with 2; for NULL the crash takes its course. */
void rc_crashes_catch(const char *(*last_words)(void));
