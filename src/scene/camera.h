/* The steps of projection, and cameras for shadow maps and probes. */
#pragma once

#include <rigcal/scene.h>

/* A square picture of `size` pixels that looks along `forward`, with no near or far plane set. */
rc_camera rc_camera_along(rc_vec3 eye_m, rc_vec3 forward, double focal_px, int size);

/* Right, up and forward of the eye, in metres. */
static inline rc_vec3 rc_view_from_point(const rc_camera *camera, rc_vec3 point_m)
{
    const rc_vec3 from_eye = rc_vec3_sub(point_m, camera->eye_m);
    return (rc_vec3){rc_vec3_dot(from_eye, camera->right), rc_vec3_dot(from_eye, camera->up),
                     rc_vec3_dot(from_eye, camera->forward)};
}

static inline rc_vec2 rc_pixel_from_view(const rc_camera *camera, rc_vec3 view_m)
{
    const double scale = camera->parallel ? camera->focal_px : camera->focal_px / view_m.z;
    return (rc_vec2){camera->centre_px.x + scale * view_m.x, camera->centre_px.y - scale * view_m.y};
}
