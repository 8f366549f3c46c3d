/* Filling and clearing a folder of outputs. */
#pragma once

#include "os/file.h"
#include "os/path.h"

typedef void rc_text_writer(FILE *stream, const void *data);
/* Writes the whole file or none of it. */
rc_status rc_folder_save(const char *folder, const char *name, rc_text_writer *write, const void *data,
                         rc_error *err);

/* Removes the files that match any of the shell patterns, which end with NULL, from `folder` and from its
 * subfolders that match one, then each folder that this leaves empty. Follows no link in it. A folder that
 * does not exist is fine, and an input is refused. */
rc_status rc_folder_clear(const char *folder, const char *const *patterns, rc_error *err);
