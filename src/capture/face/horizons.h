/* The shadows that a face casts on itself, for a light in any direction. */
#pragma once

#include "capture/face/face.h"

/* Sets the horizons and the openness from the positions, normals and `present`. */
rc_status rc_face_find_horizons(rc_face *face, rc_error *err);

/* The horizon toward one direction is a weighted sum of two of the face's. */
typedef struct {
    const float *maps[2];
    float weights[2];
} rc_horizon;

rc_horizon rc_face_horizon(const rc_face *face, rc_vec3 direction);

/* Raises slopes[0 .. count) to the rise from each of heights[0 .. count) to the height (across, down) pixels
 * away, over `distance`. Rows of heights are `stride` apart. */
typedef struct {
    float across, down, distance, clearance;
    int stride;
} rc_horizon_step;

RC_LANES_DECLARE(void, rc_raise_slopes,
                 (float *slopes, const float *heights, size_t count, const rc_horizon_step *step));
