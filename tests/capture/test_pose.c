/* A head is posed in the rig by hand and seen by a known camera; its pose and stance must come back. */
#include "support/support.h"

#include "base/random.h"
#include "capture/stance.h"
#include <stdio.h>

/* So many points of a known shape outweigh the priors, as a picture's detail does. */
enum { POINTS = 600, WIDTH = 1920, HEIGHT = 1080 };
static const rc_vec3 SLOT_M = {0, 1.62, 0};

typedef struct {
    double turn_deg, pitch_deg, roll_deg;
} posture;

static rc_mesh_landmark points[POINTS];
static rc_landmark pixels[POINTS];
static rc_landmarks marks = {pixels, POINTS};
static rc_face face;
static rc_pose pose;
static rc_capture capture = {.turn_deg = NAN, .turn_uncertainty_deg = NAN};

static void rotate(double *a, double *b, double angle_deg)
{
    const double c = cos(rc_rad_from_deg(angle_deg)), s = sin(rc_rad_from_deg(angle_deg)), first = *a;
    *a = c * first - s * *b;
    *b = s * first + c * *b;
}

/* V faces -Z, and her left is -X. The head is rolled, then pitched, then turned, about the slot. */
static rc_vec3 posed(rc_vec3 point_m, posture head)
{
    rc_vec3 v = rc_vec3_sub(point_m, SLOT_M);
    rotate(&v.x, &v.y, head.roll_deg);
    rotate(&v.y, &v.z, head.pitch_deg);
    rotate(&v.z, &v.x, head.turn_deg);
    return rc_vec3_add(SLOT_M, v);
}

/* It steps aside, as for the menu. */
static rc_camera game_camera(rc_page page)
{
    const rc_view view = rc_view_from_page(page, SLOT_M);
    rc_camera camera = rc_camera_from_view(&view, WIDTH, HEIGHT);
    camera.eye_m = rc_vec3_add(camera.eye_m, rc_vec3_scale(camera.right, 0.05 * view.distance_m));
    return camera;
}

static void photograph(posture head, const rc_camera *camera)
{
    face = rc_face_standard(points, SLOT_M);
    face.shape = RC_SHAPE_EXACT;
    face.height_known = true;
    face.landmark_count = POINTS;
    rc_random random = {1};
    for (size_t i = 0; i < POINTS; i++) {
        if (i >= RC_FACE_LANDMARK_COUNT) {
            snprintf(points[i].name, sizeof points[i].name, "%zu", i);
            points[i].position_m = face.origin_m;
            points[i].position_m.x += rc_random_uniform(&random, -0.06, 0.06);
            points[i].position_m.y += rc_random_uniform(&random, -0.1, 0.05);
            points[i].position_m.z += rc_random_uniform(&random, -0.03, 0.05);
        }
        memcpy(pixels[i].name, points[i].name, sizeof pixels[i].name);
        pixels[i].at = rc_pixel_from_point(camera, posed(points[i].position_m, head));
    }
}

static rc_stance solve(const rc_camera *camera)
{
    ASSERT_OK(
        rc_pose_solve(&pose, &(rc_pose_problem){&face, &marks, NAN, camera->width, camera->height}, &err));
    return rc_stance_from_pose(&pose, &face, &capture, SLOT_M);
}

START_TEST(a_whole_frame_gives_the_turn_the_pitch_the_roll_and_the_distance)
{
    const posture heads[] = {{0, 0, 0}, {45, 3, -2}, {-45, -4, 3}, {25, 0, 5}};
    for (size_t i = 0; i < RC_COUNT(heads); i++) {
        const rc_page page = i % 2 ? RC_PAGE_HAIR : RC_PAGE_FACE;
        const rc_camera camera = game_camera(page);
        photograph(heads[i], &camera);
        const rc_stance stance = solve(&camera);
        /* A nod about the neck also lifts the face, by a millimetre a degree, which the stance takes for
         * none. */
        ck_assert_double_eq_tol(stance.turn_deg, heads[i].turn_deg, 0.25);
        ck_assert_double_eq_tol(stance.pitch_deg, heads[i].pitch_deg, 0.25);
        ck_assert_double_eq_tol(stance.roll_deg, heads[i].roll_deg, 0.25);
        ASSERT_CLOSE(stance.distance_m, rc_view_from_page(page, SLOT_M).distance_m, 0.005);
        ck_assert(!stance.cropped && !stance.turn_contradicted);
        ck_assert_double_eq_tol(stance.misplaced_m, 0, 0.007);
    }
}
END_TEST

static void assert_crop_is_allowed_for(rc_rect crop)
{
    const posture head = {.turn_deg = 36};
    rc_camera camera = game_camera(RC_PAGE_FACE);
    photograph(head, &camera);
    const double whole_sd_deg = solve(&camera).turn_sd_deg;
    camera.width = rc_rect_width(crop);
    camera.height = rc_rect_height(crop);
    camera.centre_px = (rc_vec2){camera.centre_px.x - crop.x0, camera.centre_px.y - crop.y0};
    photograph(head, &camera);
    const rc_stance stance = solve(&camera);
    ck_assert(stance.cropped);
    ck_assert_double_gt(stance.turn_sd_deg, whole_sd_deg);
    ck_assert_double_eq_tol(stance.turn_deg, head.turn_deg, 1.96 * stance.turn_sd_deg);
    ck_assert_double_eq_tol(stance.pitch_deg, 0, 0.25);
}

START_TEST(a_crop_is_noticed_and_its_wider_interval_holds_the_turn)
{
    assert_crop_is_allowed_for((rc_rect){400, 100, 1300, 1000});
    assert_crop_is_allowed_for((rc_rect){100, 130, 1540, 940}); /* it has a screen's shape */
}
END_TEST

START_TEST(so_it_does_when_only_the_menu_was_cut_off)
{
    assert_crop_is_allowed_for((rc_rect){0, 0, 1300, HEIGHT});
}
END_TEST

START_TEST(the_scale_does_not_depend_on_which_landmarks_are_given)
{
    const rc_camera camera = game_camera(RC_PAGE_FACE);
    photograph((posture){.turn_deg = 36}, &camera);
    const double px_per_mm =
        camera.focal_px / 1000 /
        rc_vec3_dot(rc_vec3_sub(posed(face.origin_m, (posture){.turn_deg = 36}), camera.eye_m),
                    camera.forward);
    const rc_landmarks subsets[] = {{pixels, 5}, {pixels, 4}, {pixels, 3}, {pixels + 1, 4}};
    for (size_t i = 0; i < RC_COUNT(subsets); i++) {
        marks = subsets[i];
        solve(&camera);
        ASSERT_CLOSE(rc_pose_px_per_mm(&pose), px_per_mm, 0.01);
    }
    marks.count = 2;
    ASSERT_FAILS(rc_pose_solve(&pose, &(rc_pose_problem){&face, &marks, NAN, WIDTH, HEIGHT}, &err),
                 "fewer than three");
}
END_TEST

START_TEST(a_stated_turn_counts_by_its_certainty_unless_the_picture_contradicts_it)
{
    const rc_camera camera = game_camera(RC_PAGE_FACE);
    photograph((posture){.turn_deg = 30}, &camera);
    const rc_stance seen = solve(&camera);
    capture.turn_deg = 36;
    const rc_stance near = solve(&camera);
    ck_assert(!near.turn_contradicted && near.turn_sd_deg < seen.turn_sd_deg);
    ck_assert(near.turn_deg > seen.turn_deg && near.turn_deg < 31);
    capture.turn_deg = -30;
    const rc_stance mirrored = solve(&camera);
    ck_assert(mirrored.turn_contradicted);
    ck_assert_double_eq(mirrored.turn_deg, seen.turn_deg);
}
END_TEST

START_TEST(the_lights_stand_about_the_face_as_about_the_posed_head)
{
    const posture head = {-30, 4, -3};
    const rc_camera camera = game_camera(RC_PAGE_FACE);
    photograph(head, &camera);
    const rc_stance stance = solve(&camera);
    static rc_rig rig;
    static rc_lighting in_rig;
    static rc_face_lighting about_face;
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    rc_calibration table = rc_calibration_none();
    table.yaw_offset_deg = 12;
    rc_lighting_from_rig(&in_rig, &rig, &table, (rc_switches){0}, &camera);
    rc_stance_lighting(&about_face, &stance, &rig, &table, (rc_switches){0});
    for (size_t l = 0; l < rig.light_count; l++) {
        const rc_vec3 at_m = in_rig.lights[l].position_m,
                      miss_m = rc_vec3_sub(posed(about_face.lighting.lights[l].position_m, head), at_m);
        ck_assert_double_lt(rc_vec3_length(miss_m) / rc_vec3_length(rc_vec3_sub(at_m, SLOT_M)),
                            rc_rad_from_deg(0.4));
    }
}
END_TEST

START_TEST(a_rows_slopes_match_finite_differences)
{
    const rc_camera camera = game_camera(RC_PAGE_FACE);
    photograph((posture){30, 3, -4}, &camera);
    solve(&camera);
    const rc_pose_slopes slopes = rc_pose_slopes_at(&pose, &face);
    const rc_vec2 along = {0.6, -0.8};
    const double nudge = 1e-4;
    for (size_t point = 0; point < 10; point++) {
        float amounts[RC_BEND_COUNT], row[RC_POSE_STRIDE];
        rc_bends_at(amounts, &face, points[point].position_m);
        rc_pose_row(row, &slopes, points[point].position_m, amounts, along);
        for (int i = 0; i < RC_POSE_COUNT; i++) {
            rc_pose above = pose, below = pose;
            above.value[i] += nudge;
            below.value[i] -= nudge;
            const rc_vec2 to = rc_pose_landmark_px(&above, &face, point),
                          from = rc_pose_landmark_px(&below, &face, point);
            const double slope = (along.x * (to.x - from.x) + along.y * (to.y - from.y)) / (2 * nudge);
            /* A bend's slope leaves out perspective, which is under a tenth of its 4 pixels a millimetre. */
            ck_assert_double_eq_tol(row[i], slope,
                                    i < RC_POSE_BEND ? 0.002 : 0.4 * fabsf(amounts[i - RC_POSE_BEND]) + 1e-3);
        }
    }
}
END_TEST

RC_SUITE(pose, a_whole_frame_gives_the_turn_the_pitch_the_roll_and_the_distance,
         a_crop_is_noticed_and_its_wider_interval_holds_the_turn, so_it_does_when_only_the_menu_was_cut_off,
         the_scale_does_not_depend_on_which_landmarks_are_given,
         a_stated_turn_counts_by_its_certainty_unless_the_picture_contradicts_it,
         the_lights_stand_about_the_face_as_about_the_posed_head, a_rows_slopes_match_finite_differences)
