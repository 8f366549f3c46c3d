/* From a face's normals to its positions. */
#pragma once

#include "capture/face/face.h"

/* Puts each point, and each landmark at its pixel, on the surface that has the face's normals, with the eyes
 * as far from the camera as they are now. */
rc_status rc_face_integrate(rc_face *face, const rc_vec2 *landmarks_px, rc_error *err);

/* A face is symmetric, so any lean to one side is an error of the normals. Takes it out, and returns it in
 * degrees toward her left. Landmarks that lie to one side of her middle are moved on to it. */
double rc_face_level(rc_face *face, rc_vec2 *landmarks_px);
