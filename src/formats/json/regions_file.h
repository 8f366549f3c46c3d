/* Regions files (docs/regions.md). */
#pragma once

#include "measure/regions.h"
#include <stdio.h>

/* A file with landmarks alone gets its boxes, mask and exclusions from the template `template_name`: "face",
 * "hair" or a path. With NULL, it gets none. */
rc_status rc_regions_load(rc_regions *out, rc_arena *arena, const char *path, const char *template_name,
                          rc_error *err);
/* The caller checks the stream. */
void rc_regions_write(FILE *stream, const rc_regions *regions);
