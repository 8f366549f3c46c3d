/* Bringing a screenshot and the face together, pixel for point. */
#pragma once

#include "capture/guess.h"

typedef struct {
    rc_face face; /* the one given, made like this V where it is a stand-in */
    rc_pose pose;
    rc_stance stance;
    rc_face_view view;
    rc_light_guess guess;
    double match;    /* the correlation of the fine detail, from -1 to 1 */
    double moved_mm; /* from where the landmarks put the face */
} rc_registration;

/* Starts from the landmarks. Then the pose and the shape are moved until the detail of the picture lies on
 * that of the face under a guess at the lighting, from coarse to fine. The view lives in `arena`, and the
 * face's own maps in `lasting`. */
rc_status rc_register(rc_registration *out, rc_arena *arena, rc_arena *lasting, const rc_face *face,
                      const rc_screenshot *shot, const rc_capture *capture, const rc_rig *rig, rc_error *err);
