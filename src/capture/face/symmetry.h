/* A face is nearly symmetric and the rig is not, so the well-lit side can correct the other. These take a
 * face that was seen from the front. */
#pragma once

#include "capture/face/face.h"

typedef struct {
    double middle_m; /* x of the plane of symmetry */
    double lean_deg; /* toward her left, which was an error of the normals */
} rc_symmetry;

/* Finds the plane, takes out the lean, and draws the two sides' depths together. Landmarks that lie to one
 * side of her middle are moved on to it. */
rc_status rc_face_level(rc_symmetry *out, rc_face *face, rc_vec2 *landmarks_px, rc_error *err);

/* Where the point's twin on the other side is. False unless both are within the face's outline. */
bool rc_face_twin(rc_taps *out, const rc_face *face, const rc_symmetry *symmetry, size_t point);
