/* Changing the table in the Studio's source (docs/files.md). */
#pragma once

#include "os/file.h"
#include <rigcal/arena.h>
#include <rigcal/rig.h>

/* Fails when `path` declares more than the table, as the Studio's source does: writing the table there
 * would lose the rest. */
rc_status rc_calibration_check_replaceable(const char *path, rc_error *err);

/* Opens `path` in place and writes its text with the values that differ replaced and every other byte kept.
 * The caller ends it with rc_output_close, also after a failure. */
rc_status rc_calibration_update_ts(rc_output *output, const char *path, const rc_rig *rig,
                                   const rc_calibration *calibration, rc_error *err);

/* A comment's line that quotes a value which an update replaces. */
typedef struct {
    const char *text; /* in the arena */
    const char *name; /* of the value; borrowed from the rig, or static */
    double value;
} rc_stale_comment;

/* Those in and just above the table in `path`, were it updated to `calibration`. */
rc_status rc_calibration_stale_comments(rc_stale_comment **out, size_t *count, rc_arena *arena,
                                        const char *path, const rc_rig *rig,
                                        const rc_calibration *calibration, rc_error *err);
