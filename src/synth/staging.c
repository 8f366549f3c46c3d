/* Where V and the game's camera stand in each capture. */
#include "scene/mesh.h"
#include "synth/plan.h"

#define BURST_SWAY_DEG 0.8 /* between the frames of a burst */

/* From between the eyes: the joint that the head turns on, and the heights between which the neck bends. */
static const rc_vec3 neck_joint_m = {0, -0.1, 0.085};
static const double NECK_BOTTOM_M = -0.21, NECK_TOP_M = -0.125;

static rc_vec3 turn_direction(rc_synth_pose pose, rc_vec3 v)
{
    const double roll = rc_rad_from_deg(pose.roll), pitch = rc_rad_from_deg(pose.pitch);
    v = (rc_vec3){v.x * cos(roll) - v.y * sin(roll), v.x * sin(roll) + v.y * cos(roll), v.z};
    v = (rc_vec3){v.x, v.y * cos(pitch) - v.z * sin(pitch), v.y * sin(pitch) + v.z * cos(pitch)};
    return rc_vec3_yaw(v, rc_rad_from_deg(pose.turn));
}

typedef struct {
    rc_vec3 joint_m, axes[3]; /* where the pose takes x, y and z */
} neck;

static neck neck_of(const rc_mesh *mesh, rc_synth_pose pose)
{
    return (neck){rc_vec3_add(rc_synth_face_place(mesh).between_eyes_m, neck_joint_m),
                  {turn_direction(pose, (rc_vec3){1, 0, 0}), turn_direction(pose, (rc_vec3){0, 1, 0}),
                   turn_direction(pose, (rc_vec3){0, 0, 1})}};
}

/* `share` of the way from `v` to where the pose takes it. */
static rc_vec3 bend_direction(const neck *bent, rc_vec3 v, double share)
{
    const rc_vec3 turned =
        rc_vec3_add(rc_vec3_scale(bent->axes[0], v.x),
                    rc_vec3_add(rc_vec3_scale(bent->axes[1], v.y), rc_vec3_scale(bent->axes[2], v.z)));
    return rc_vec3_add(v, rc_vec3_scale(rc_vec3_sub(turned, v), share));
}

static rc_vec3 bend_point(const neck *bent, rc_vec3 point_m, double share)
{
    return rc_vec3_add(bent->joint_m, bend_direction(bent, rc_vec3_sub(point_m, bent->joint_m), share));
}

void rc_synth_pose_head(rc_mesh *mesh, rc_synth_pose pose)
{
    if (pose.turn == 0 && pose.pitch == 0 && pose.roll == 0)
        return;
    const neck bent = neck_of(mesh, pose);
    const double bottom_m = bent.joint_m.y - neck_joint_m.y + NECK_BOTTOM_M;
    for (rc_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        const double share = rc_clamp((v->position_m[1] - bottom_m) / (NECK_TOP_M - NECK_BOTTOM_M), 0, 1);
        rc_floats_from_vec3(v->position_m, bend_point(&bent, rc_vec3_from_floats(v->position_m), share));
        rc_floats_from_vec3(v->normal,
                            rc_vec3_unit(bend_direction(&bent, rc_vec3_from_floats(v->normal), share)));
    }
    for (size_t i = 0; i < mesh->landmark_count; i++)
        mesh->landmarks[i].position_m = bend_point(&bent, mesh->landmarks[i].position_m, 1);
}

/* Moves a pose by `degrees` in a random direction. */
static rc_synth_pose stirred(rc_synth_pose pose, double degrees, rc_random random)
{
    rc_vec3 way;
    way.x = rc_random_normal(&random);
    way.y = rc_random_normal(&random);
    way.z = rc_random_normal(&random);
    way = rc_vec3_scale(rc_vec3_unit(way), degrees);
    return (rc_synth_pose){pose.turn + way.x, pose.pitch + way.y, pose.roll + way.z};
}

static bool blinks(const rc_synth_plan *plan, int serial)
{
    rc_random random = rc_synth_random(plan->params->seed, RC_DRAW_BLINK, serial);
    return rc_random_uniform(&random, 0, 1) < plan->planted->flaws[RC_FLAW_BLINK];
}

/* As in the Studio, V's turn is the camera's orbit and an opposite turn of the rig. */
static rc_camera camera_of(const rc_synth_plan *plan, int index)
{
    const rc_synth_params *params = plan->params;
    const rc_synth_capture *capture = &plan->planted->captures[index];
    rc_view view = rc_view_from_page(capture->page, plan->planted->rig.head_slot_m);
    view.orbit_deg = capture->body_turn_deg;
    rc_camera camera = rc_camera_from_view(&view, params->size[0], params->size[1]);
    if (rc_synth_has_menu(params)) {
        rc_random random = rc_synth_random(params->seed, RC_DRAW_FRAMING, index);
        /* The camera steps aside, so V is also seen from a few degrees further to her left. */
        const double height_m = view.distance_m * camera.height / camera.focal_px;
        camera.eye_m = rc_vec3_add(
            camera.eye_m, rc_vec3_scale(camera.right, height_m * rc_random_uniform(&random, 0.12, 0.21)));
        camera.eye_m.y += height_m * rc_random_uniform(&random, -0.01, 0.02);
    }
    return camera;
}

/* Whole pixels, and at most the `room` that there is beside the face. */
static int cut(rc_random *random, double most_px, double room_px)
{
    return (int)rc_clamp(rc_random_uniform(random, 0, most_px), 0, rc_max(room_px, 0));
}

static void crop(rc_synth_capture *capture, double most, rc_random random)
{
    rc_camera *camera = &capture->camera;
    const rc_vec2 eye = capture->landmarks[0], chin = capture->landmarks[4];
    const double face_px = chin.y - eye.y;
    const int left = cut(&random, most * camera->width, chin.x - 1.2 * face_px);
    const int right = cut(&random, most * camera->width, camera->width - chin.x - 1.2 * face_px);
    const int top = cut(&random, most * camera->height, eye.y - 0.8 * face_px);
    const int bottom = cut(&random, most * camera->height, camera->height - chin.y - 0.3 * face_px);
    camera->width -= left + right;
    camera->height -= top + bottom;
    camera->centre_px = (rc_vec2){camera->centre_px.x - left, camera->centre_px.y - top};
    for (rc_vec2 *mark = capture->landmarks; mark < capture->landmarks + RC_FACE_LANDMARK_COUNT; mark++)
        *mark = (rc_vec2){mark->x - left, mark->y - top};
}

void rc_synth_stage(rc_synth_plan *plan)
{
    const uint64_t seed = plan->params->seed;
    const double *flaws = plan->planted->flaws;
    for (int i = 0; i < plan->planted->capture_count; i++) {
        rc_synth_capture *capture = &plan->planted->captures[i];
        rc_random random = rc_synth_random(seed, RC_DRAW_TURN, i);
        capture->body_turn_deg =
            capture->asked_turn_deg + flaws[RC_FLAW_TURN_ERROR] * rc_random_normal(&random);
        capture->idle =
            stirred((rc_synth_pose){0}, flaws[RC_FLAW_POSE], rc_synth_random(seed, RC_DRAW_POSE, i));
        capture->blink = blinks(plan, i * RC_SYNTH_MAX_BURST);
        capture->camera = camera_of(plan, i);
        const neck bent = neck_of(&plan->game_v, capture->idle);
        for (size_t mark = 0; mark < RC_FACE_LANDMARK_COUNT; mark++)
            capture->landmarks[mark] = rc_pixel_from_point(
                &capture->camera, bend_point(&bent, rc_synth_landmark(&plan->game_v, mark), 1));
        crop(capture, flaws[RC_FLAW_CROP], rc_synth_random(seed, RC_DRAW_CROP, i));
    }
}

rc_synth_capture rc_synth_restage(const rc_synth_plan *plan, int index, int burst_index)
{
    const int serial = index * RC_SYNTH_MAX_BURST + burst_index;
    rc_synth_capture capture = plan->planted->captures[index];
    capture.idle = stirred(capture.idle, burst_index ? BURST_SWAY_DEG : 0,
                           rc_synth_random(plan->params->seed, RC_DRAW_SWAY, serial));
    capture.blink = blinks(plan, serial);
    return capture;
}
