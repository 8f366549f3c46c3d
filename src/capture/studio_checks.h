/* Whether the frames of a Studio folder belong together, and are what the session says they are. */
#pragma once

#include "capture/face/face.h"
#include "capture/studio.h"

/* From the frames alone: checks that solos sum to the frame of every light, and finds the solos' yaw. The
 * result has that yaw, and its `others` by rising yaw without it. */
rc_status rc_studio_settle(rc_studio *out, const rc_studio *read, rc_arena *arena, rc_error *err);

/* What the recovery of a face found beside the face. */
typedef struct {
    double strengths[RC_MAX_LIGHTS]; /* of each solo, over what rendered_with says; NaN where it cannot be
                                        told */
    double mismatch;                 /* the rms of their logs, weighted by light */
    double lean_deg;                 /* of the normals, toward her left */
    double slack;                    /* the part of their light that the grade leaves open */
} rc_solo_findings;

/* Against the face, before it has corrections: the solos' strengths and yaw, and the other frames' names. */
rc_status rc_studio_check(const rc_studio *studio, const rc_face *face, const rc_solo_findings *findings,
                          rc_error *err);
