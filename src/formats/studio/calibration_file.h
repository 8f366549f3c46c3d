/* Calibrations as JSON and as the Studio's TypeScript (docs/files.md). */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/file.h>
#include <rigcal/rig.h>

/* "none", "shipped", the path of a .json or .ts file, or a checkout of the Studio. */
rc_status rc_calibration_load(rc_calibration *out, const rc_rig *rig, const char *name, rc_error *err);

/* The exported constant, ready to paste. The caller checks the stream. */
void rc_calibration_write_ts(FILE *stream, const rc_rig *rig, const rc_calibration *calibration);

/* Fails when `path` declares more than that constant, as the Studio's source does: writing the table there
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
