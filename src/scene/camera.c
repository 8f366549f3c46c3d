#include "scene/camera.h"
#include <rigcal/scene.h>

const char *const rc_page_names[] = {"face", "hair", "skin", "nails", "summary", "body", NULL};

rc_view rc_view_from_page(rc_page page, rc_vec3 head_slot_m)
{
    static const double distance_m[] = {1.2, 2.0, 2.0, 2.2, 3.2, 8.3};
    rc_view view = {.target_m = head_slot_m, .distance_m = distance_m[page], .vertical_fov_deg = 15};
    if (page == RC_PAGE_NAILS || page == RC_PAGE_SUMMARY)
        view.target_m.y = 1.45;
    else if (page == RC_PAGE_BODY)
        view.target_m.y -= 0.72; /* 0.90 m under the female slot, 0.95 m under the male */
    return view;
}

rc_camera rc_camera_from_view(const rc_view *view, int width, int height)
{
    const double orbit = rc_rad_from_deg(view->orbit_deg), elevation = rc_rad_from_deg(view->elevation_deg);
    const double roll = rc_rad_from_deg(view->roll_deg);
    const rc_vec3 forward = rc_vec3_yaw((rc_vec3){0, -sin(elevation), cos(elevation)}, -orbit);
    const rc_vec3 level_right = rc_vec3_yaw((rc_vec3){-1, 0, 0}, -orbit);
    const rc_vec3 level_up = rc_vec3_cross(level_right, forward);
    const rc_vec3 right =
        rc_vec3_add(rc_vec3_scale(level_right, cos(roll)), rc_vec3_scale(level_up, sin(roll)));
    return (rc_camera){
        .width = width,
        .height = height,
        .eye_m = rc_vec3_sub(view->target_m, rc_vec3_scale(forward, view->distance_m)),
        .right = right,
        .up = rc_vec3_cross(right, forward),
        .forward = forward,
        .focal_px = height / (2 * tan(rc_rad_from_deg(view->vertical_fov_deg) / 2)),
        .centre_px = {width / 2.0, height / 2.0},
        .near_m = 0.1,
        .far_m = view->far_m > 0 ? view->far_m : 9,
    };
}

rc_camera rc_camera_along(rc_vec3 eye_m, rc_vec3 forward, double focal_px, int size)
{
    const rc_vec3 upward = fabs(forward.y) < 0.999 ? (rc_vec3){0, 1, 0} : (rc_vec3){0, 0, 1};
    const rc_vec3 right = rc_vec3_unit(rc_vec3_cross(forward, upward));
    return (rc_camera){
        .width = size,
        .height = size,
        .eye_m = eye_m,
        .right = right,
        .up = rc_vec3_cross(right, forward),
        .forward = forward,
        .focal_px = focal_px,
        .centre_px = {size / 2.0, size / 2.0},
    };
}

rc_vec2 rc_pixel_from_point(const rc_camera *camera, rc_vec3 point_m)
{
    return rc_pixel_from_view(camera, rc_view_from_point(camera, point_m));
}

rc_vec3 rc_ray_from_pixel(const rc_camera *camera, rc_vec2 pixel)
{
    const rc_vec3 across = rc_vec3_scale(camera->right, (pixel.x - camera->centre_px.x) / camera->focal_px);
    const rc_vec3 upward = rc_vec3_scale(camera->up, (camera->centre_px.y - pixel.y) / camera->focal_px);
    return rc_vec3_unit(rc_vec3_add(camera->forward, rc_vec3_add(across, upward)));
}
