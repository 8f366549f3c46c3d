#pragma once

#include <rigcal/arena.h>

/* The command line after the program's name, in UTF-8 and with wildcards expanded. */
rc_status rc_arguments_read(const char ***words, size_t *count, rc_arena *arena, rc_error *err);
