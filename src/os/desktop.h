/* Being started from a file manager, which only Windows does to a console program. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* True for what Explorer gives a program that is double-clicked or has things dropped on it: no words, or
 * whole paths that exist. */
bool rc_desktop_started(const char *const *words, size_t count);
/* Whether a console window that would vanish with the process waits for a key first. */
void rc_desktop_keep_window(bool keep);
/* Shows a file in the program that the user has for its kind. */
bool rc_desktop_open(const char *path);
