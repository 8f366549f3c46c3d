/* Where the camera was, from a face's landmarks. */
#pragma once

#include <rigcal/scene.h>

typedef struct {
    rc_view view; /* its target lies beside the head: the camera steps aside to make room for the menu */
    double rms_px;
} rc_pose;

typedef struct {
    const rc_vec3 *points_m;
    const rc_vec2 *pixels;
    size_t count; /* at least 3 */
    int width, height;
    rc_vec3 target_m;
    double orbit_deg; /* NaN to solve it */
} rc_pose_problem;

/* Solves distance, sidestep and orbit at the creator's field of view. Elevation and roll may move by the few
 * degrees that the idle does. */
rc_status rc_pose_solve(rc_pose *out, const rc_pose_problem *problem, rc_error *err);
