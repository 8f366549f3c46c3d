/* Regions files (docs/regions.md). */
#pragma once

#include "formats/json/regions_json.h"
#include <rigcal/image.h>

/* A file with landmarks alone gets its boxes, mask and exclusions from the template `template_name`: "face",
 * "hair" or a path. With NULL, it gets none. */
rc_status rc_regions_load(rc_regions *out, rc_arena *arena, const char *path, const char *template_name,
                          rc_error *err);

/* What a regions file holds, or what a download of the picker's holds for the picture at `game_path`. */
rc_status rc_regions_record_load(rc_regions_record *out, rc_arena *arena, const char *path,
                                 const char *game_path, rc_error *err);

typedef struct {
    const char *game_path;
    const rc_frame *game, *studio; /* their headers will do; `studio` may be NULL */
} rc_regions_frames;

/* Refuses regions that were made for other pictures, and whatever rc_regions_check refuses. */
rc_status rc_regions_record_check(const rc_regions_record *record, const rc_regions_frames *frames,
                                  rc_error *err);
/* Both of these: a capture's regions for a fit, with no template placed. */
rc_status rc_regions_open(rc_regions *out, rc_arena *arena, const char *path, const rc_regions_frames *frames,
                          rc_error *err);

/* The caller checks the stream. */
void rc_regions_write(FILE *stream, const rc_regions *regions);
