/* What the writer needs to know of the files that have been read. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* True when inputs are protected and this file has been opened as one. */
bool rc_file_is_protected(const struct stat *file);
