/* A screenshot carried on to a face's points under a pose. */
#pragma once

#include "capture/screenshot.h"

/* Maps of the face. */
typedef struct {
    float *at_px[2]; /* where each point is in the frame */
    float *facing;   /* the cosine with which it faces the eye; 0 where it is hidden or off the plane */
    float *light[3], *slack[3], *streaks;
} rc_face_view;

rc_status rc_face_view_create(rc_face_view *out, rc_arena *arena, const rc_face *face, rc_error *err);

/* The points of a face under a pose's bends. */
typedef struct {
    const rc_face *face;
    float *amounts[RC_BEND_COUNT]; /* maps, from rc_bends_at */
    float *position_m[3];
} rc_bent_face;

rc_status rc_bent_face_create(rc_bent_face *out, rc_arena *arena, const rc_face *face, rc_error *err);

/* Bends the face and sets `at_px`, over whole rows. */
void rc_face_view_project(const rc_face_view *view, const rc_bent_face *bent, const rc_pose *pose,
                          rc_span span);
/* The same for every point, and then the rest of the view. */
void rc_face_view_take(const rc_face_view *view, const rc_bent_face *bent, const rc_pose *pose,
                       const rc_screenshot *shot);

/* Where a point of the view lies on the screenshot's plane. */
static inline bool rc_face_view_taps(rc_taps *out, const rc_face_view *view, const rc_plane *plane,
                                     size_t point)
{
    const float per_bin = 1 / (float)plane->grid.bin;
    return rc_taps_at(out, plane->width, plane->height,
                      (view->at_px[0][point] - (float)plane->grid.window.x0) * per_bin,
                      (view->at_px[1][point] - (float)plane->grid.window.y0) * per_bin);
}
