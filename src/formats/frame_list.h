/* A list of paths on a stream, as find, ls or Windows' "Copy as path" write it. */
#pragma once

#include "os/path.h"
#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *name;    /* for messages */
    bool null_separated; /* paths are then taken exactly as they are */
    size_t line;         /* the last one read; start at 0 */
} rc_frame_list;

/* The next path, or an empty one at the end. Blank lines, a byte-order mark, a carriage return and enclosing
 * double quotes are dropped. */
rc_status rc_frame_list_next(rc_path *out, rc_frame_list *list, rc_error *err);
