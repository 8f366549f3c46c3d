/* From a face's normals to its positions. */
#pragma once

#include "capture/face/face.h"

/* Puts each point, and each landmark at its pixel, on the surface that has the face's normals, with the eyes
 * as far from the camera as they are now. */
rc_status rc_face_integrate(rc_face *face, const rc_vec2 *landmarks_px, rc_error *err);

/* The point that shows at a pixel and lies so far along the camera's axis. */
rc_vec3 rc_point_at_depth(const rc_camera *camera, rc_vec2 pixel, double depth_m);
/* Moves a point further from the camera, and leaves it at its pixel. */
void rc_face_push_back(const rc_face *face, size_t point, double back_m);
/* False off the face's grid. */
bool rc_face_surface_at(rc_vec3 *out, const rc_face *face, rc_vec2 pixel);
/* Puts each landmark on the surface at its pixel. */
void rc_face_lift_landmarks(rc_face *face, const rc_vec2 *landmarks_px);
