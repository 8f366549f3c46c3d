/* A game frame's face, in scene-linear light. */
#pragma once

#include "capture/plane_file.h"
#include "capture/pose.h"
#include <rigcal/session.h>

/* It lives in the arena that it was read into. */
typedef struct {
    const char *path; /* of its first frame */
    rc_landmarks marks;
    int width, height; /* of the frame */
    rc_plane plane;    /* smoothed to the pitch of a face's points */
    float *streaks;    /* on the plane: the contrast of fine lines that run one way, as hair's do */
    rc_frame_signs signs;
    size_t frames;     /* of a burst, that were averaged */
    const char *faded; /* the first that was not, for its brightness; else NULL */
} rc_screenshot;

typedef struct {
    const char *const *paths; /* one frame, or a burst */
    size_t count;
    const rc_frame *decoded; /* the first, if it is in memory; else NULL */
    rc_found_face found;     /* in the first; zeroed if nobody has searched */
    rc_landmarks landmarks;  /* the user's; may be empty */
    const rc_grade *grade;
    double scale; /* of the light */
} rc_screenshot_source;

/* What is small and lasting, the marks, goes into `lasting`. */
rc_status rc_screenshot_read(rc_screenshot *out, rc_arena *arena, rc_arena *lasting,
                             const rc_screenshot_source *source, rc_error *err);
