/* The camera looks along +Z and steps aside to make room for the menu, so the ray through the frame's centre
 * is the rig's Z. */
#include "capture/stance.h"

#include "fit/assumptions.h"

static bool has_a_screens_shape(const rc_pose *pose)
{
    static const double shapes[] = {5.0 / 4,   4.0 / 3,   3.0 / 2,  16.0 / 10, 16.0 / 9,
                                    64.0 / 27, 43.0 / 18, 12.0 / 5, 32.0 / 9};
    for (size_t i = 0; i < RC_COUNT(shapes); i++)
        if (fabs(pose->width - shapes[i] * pose->height) < 1.5)
            return true;
    return false;
}

/* The face is as large as on some page. */
static bool has_a_pages_scale(double distance_m, const rc_face *face, rc_vec3 head_slot_m)
{
    const double range = face->shape == RC_SHAPE_GENERIC ? RC_FACE_SIZE_RANGE : RC_OWN_SIZE_RANGE;
    for (int page = 0; rc_page_names[page]; page++)
        if (fabs(distance_m / rc_view_from_page((rc_page)page, head_slot_m).distance_m - 1) < range)
            return true;
    return false;
}

static void read_angles(rc_stance *stance)
{
    /* The columns of the axes are the head's own, in the rig's frame. */
    const rc_vec3 *axes = stance->axes;
    stance->turn_deg = rc_deg_from_rad(atan2(axes[0].z, axes[2].z));
    stance->pitch_deg = rc_deg_from_rad(asin(-axes[1].z));
    stance->roll_deg = rc_deg_from_rad(atan2(axes[1].x, axes[1].y));
}

static rc_vec3 turned_about(rc_vec3 v, rc_vec3 axis, double angle_deg)
{
    const double c = cos(rc_rad_from_deg(angle_deg)), s = sin(rc_rad_from_deg(angle_deg));
    return rc_vec3_add(rc_vec3_add(rc_vec3_scale(v, c), rc_vec3_scale(rc_vec3_cross(axis, v), s)),
                       rc_vec3_scale(axis, (1 - c) * rc_vec3_dot(axis, v)));
}

static void turn_axes(rc_stance *stance, rc_vec3 axis, double angle_deg)
{
    for (int i = 0; i < 3; i++)
        stance->axes[i] = turned_about(stance->axes[i], axis, angle_deg);
    read_angles(stance);
}

rc_stance rc_stance_nodded(const rc_stance *stance, double nod_deg)
{
    rc_stance out = *stance;
    turn_axes(&out, (rc_vec3){1, 0, 0}, nod_deg);
    return out;
}

/* A stated turn is the body's, which the head follows but for the idle. One that the picture contradicts is
 * left for the verdict. */
static void weigh_stated_turn(rc_stance *stance, const rc_capture *capture)
{
    const double judged_sd = isnan(capture->turn_uncertainty_deg)
                                 ? (capture->turn_deg == 0 ? 0 : RC_STATED_TURN_SD_DEG)
                                 : capture->turn_uncertainty_deg / RC_SDS_AT_95;
    const double stated_sd = hypot(RC_IDLE_SD_DEG, judged_sd);
    const double apart_deg = capture->turn_deg - stance->turn_deg,
                 apart_sd = hypot(stated_sd, stance->turn_sd_deg);
    stance->turn_contradicted = fabs(apart_deg) > RC_CONTRADICTING_SDS * apart_sd;
    if (isnan(apart_deg) || stance->turn_contradicted)
        return;
    turn_axes(stance, stance->axes[1], -apart_deg * pow(stance->turn_sd_deg / apart_sd, 2));
    stance->turn_sd_deg *= stated_sd / apart_sd;
}

rc_stance rc_stance_from_pose(const rc_pose *pose, const rc_face *face, const rc_capture *capture,
                              rc_vec3 head_slot_m)
{
    const rc_camera camera = rc_pose_camera(pose);
    const rc_view page = rc_view_from_page(capture->has_page ? capture->page : RC_PAGE_FACE, head_slot_m);
    const double px_per_m = 1000 * rc_pose_px_per_mm(pose);
    const double unseen_deg = face->shape == RC_SHAPE_GENERIC ? RC_GENERIC_POSE_SD_DEG : RC_POSE_SD_DEG;
    rc_stance out = {.eye_m = camera.eye_m, .pitch_sd_deg = hypot(pose->pitch_sd_deg, unseen_deg)};
    out.distance_m = rc_camera_from_view(&page, pose->width, pose->height).focal_px / px_per_m +
                     rc_vec3_dot(rc_vec3_sub(head_slot_m, pose->pivot_m), camera.forward);
    out.cropped = !has_a_screens_shape(pose) || !has_a_pages_scale(out.distance_m, face, head_slot_m);

    /* The camera is level with its target, which fixes the centre's height in a crop too. */
    const double above_m = (pose->height / 2.0 - camera.centre_px.y) / px_per_m,
                 own_m = pose->pivot_m.y - page.target_m.y;
    if (face->shape == RC_SHAPE_EXACT && !out.cropped)
        out.misplaced_m = own_m - above_m;
    if (!face->height_known) {
        const double usual_m = rc_standard_landmark(RC_FACE_EYE_LEFT, head_slot_m).y - face->origin_m.y,
                     seen_m = above_m - own_m;
        const bool believable = fabs(seen_m - usual_m) < RC_CONTRADICTING_SDS * RC_HEIGHT_SD_M;
        out.lift_m = !believable ? usual_m : out.cropped ? (seen_m + usual_m) / 2 : seen_m;
        out.lift_sd_m = believable && !out.cropped ? RC_SEEN_HEIGHT_SD_M : RC_HEIGHT_SD_M;
    }
    const double aside_px = out.cropped ? camera.focal_px * tan(rc_rad_from_deg(RC_USUAL_SIDESTEP_DEG))
                                        : pose->width / 2.0 - camera.centre_px.x;
    const rc_vec2 centre = {camera.centre_px.x + aside_px,
                            camera.centre_px.y + (own_m + out.lift_m) * px_per_m};
    out.axes[2] = rc_ray_from_pixel(&camera, centre);
    out.axes[0] = rc_vec3_unit(rc_vec3_cross(camera.up, out.axes[2]));
    out.axes[1] = rc_vec3_cross(out.axes[2], out.axes[0]);
    read_angles(&out);

    const double sidestep_deg = out.turn_deg - pose->value[RC_POSE_TURN];
    const double source_deg = rc_deg_from_rad(atan2(-face->camera.forward.x, face->camera.forward.z));
    const double parts_deg[] = {pose->turn_sd_deg,
                                unseen_deg,
                                face->orbit_sd_deg,
                                RC_POSE_SD_PER_DEG * (pose->value[RC_POSE_TURN] - source_deg),
                                RC_SIDESTEP_DOUBT * sidestep_deg,
                                out.cropped ? RC_CROP_SD_DEG : 0};
    for (size_t i = 0; i < RC_COUNT(parts_deg); i++)
        out.turn_sd_deg = hypot(out.turn_sd_deg, parts_deg[i]);
    weigh_stated_turn(&out, capture);
    return out;
}

static rc_vec3 face_from_rig(const rc_stance *stance, rc_vec3 v)
{
    return rc_vec3_add(rc_vec3_scale(stance->axes[0], v.x),
                       rc_vec3_add(rc_vec3_scale(stance->axes[1], v.y), rc_vec3_scale(stance->axes[2], v.z)));
}

void rc_stance_lighting(rc_face_lighting *out, const rc_stance *stance, const rc_rig *rig,
                        const rc_calibration *calibration, rc_switches switches)
{
    rc_lighting_from_rig(&out->lighting, rig, calibration, switches, &(rc_camera){.eye_m = stance->eye_m});
    out->yaw_deg = remainder(calibration->yaw_offset_deg - stance->turn_deg, 360);
    out->penumbra = RC_PENUMBRA;
    const rc_vec3 neck_m = {0, rig->head_slot_m.y, 0}, lifted_m = {0, neck_m.y + stance->lift_m, 0};
    for (rc_light *light = out->lighting.lights; light < out->lighting.lights + rig->light_count; light++) {
        light->position_m =
            rc_vec3_add(neck_m, face_from_rig(stance, rc_vec3_sub(light->position_m, lifted_m)));
        light->axis = face_from_rig(stance, light->axis);
    }
}
