/* A lesson: one plate, or none, as a network might meet it in a screenshot. */
#pragma once

#include "capture/find/votes.h"
#include "plate.h"

typedef struct {
    rc_image picture; /* four channels, of the design's side */
    float *skin;      /* for each pixel, 0 to 1 */
    bool has_face;
    rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT];
    double turn_deg;
    rc_image plate, backdrop; /* room to work in */
} rc_lesson;

rc_status rc_lesson_create(rc_lesson *out, const rc_net_design *design, rc_arena *arena, rc_error *err);
void rc_lesson_draw(rc_lesson *lesson, const rc_net_design *design, const rc_plate *plate, rc_random *random);
