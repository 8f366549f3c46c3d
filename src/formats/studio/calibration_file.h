/* Calibrations as JSON and as the Studio's TypeScript (docs/files.md). */
#pragma once

#include <rigcal/file.h>
#include <rigcal/rig.h>

/* "none", "shipped", or the path of a .json or .ts file. */
rc_status rc_calibration_load(rc_calibration *out, const rc_rig *rig, const char *name, rc_error *err);

/* The exported constant, ready to paste. The caller checks the stream. */
void rc_calibration_write_ts(FILE *stream, const rc_rig *rig, const rc_calibration *calibration);

/* Fails when `path` declares more than that constant, as the Studio's source does: writing the table there
 * would lose the rest. */
rc_status rc_calibration_check_replaceable(const char *path, rc_error *err);

/* Opens `path` in place and writes its text with the four values replaced and every other byte kept. The
 * caller ends it with rc_output_close, also after a failure. */
rc_status rc_calibration_update_ts(rc_output *output, const char *path, const rc_rig *rig,
                                   const rc_calibration *calibration, rc_error *err);
