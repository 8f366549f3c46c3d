/* The picker's one download: the regions of several captures, each known by its game frame (docs/pick.md). */
#pragma once

#include "formats/json/regions_json.h"

/* Browsers put " (1)" or the like between this and ".json". */
#define RC_DOWNLOAD_STEM "rigcal-picks"

typedef struct {
    const char *path; /* of the download to use in place of the capture's own file, or NULL */
    const char *note; /* a sentence on what was set aside, or NULL */
} rc_regions_download;

/* Finds the download in `folder` that has the newest regions for the picture at `game_path`. They replace the
 * file at `own_path`, which may be NULL or absent, unless that has been written since they were picked. */
rc_status rc_regions_download_find(rc_regions_download *out, rc_arena *arena, const char *folder,
                                   const char *game_path, const char *own_path, rc_error *err);

bool rc_regions_is_download(rc_json root);
/* The regions for the picture at `game_path`. Fails when there are none. */
rc_status rc_regions_download_read(rc_regions_record *out, rc_arena *arena, rc_json root,
                                   const char *game_path, rc_error *err);
