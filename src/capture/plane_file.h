/* Reading a frame into a plane. */
#pragma once

#include "measure/plane.h"
#include <rigcal/grade.h>

typedef struct {
    const char *path;
    const rc_frame *decoded; /* the same frame, if it is in memory already; else NULL */
    const rc_grade *grade;
    rc_grid grid;
    double scale;      /* of the light */
    int width, height; /* that the frame must have, */
    const char *as_in; /* because this file has it */
} rc_plane_source;

/* What the window's pixels say of the frame itself. */
typedef struct {
    bool lossy;
    unsigned codes[256]; /* how often each occurs in any channel of some rows; none for OpenEXR */
} rc_frame_signs;

/* `signs` may be NULL. */
rc_status rc_plane_read(rc_plane *out, rc_frame_signs *signs, rc_arena *arena, const rc_plane_source *source,
                        rc_error *err);
