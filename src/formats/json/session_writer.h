/* Writing a capture session file (docs/files.md). */
#pragma once

#include <rigcal/rig.h>
#include <stdio.h>

/* Paths are written as given, so they are relative to the session file. NULL text is left out. */
typedef struct {
    const char *name;
    const char *const *game; /* one frame, or a burst */
    size_t game_count;
    const char *studio, *regions, *page, *before, *game_lut;
    double turn_deg;     /* NaN is left out */
    double solo_yaw_deg; /* written if has_solo_yaw */
    bool has_solo_yaw;
    const rc_calibration *rendered_with; /* NULL for the session's */
} rc_capture_entry;

typedef struct {
    const char *rig_name; /* a built-in name or a path */
    const rc_rig *rig;    /* names the gains */
    const char *lut, *lut_in, *lut_out, *mesh, *settings;
    const rc_calibration *rendered_with; /* may be NULL */
    const rc_capture_entry *captures;
    size_t capture_count;
} rc_session_outline;

/* The caller checks the stream. */
void rc_session_write(FILE *stream, const rc_session_outline *session);
