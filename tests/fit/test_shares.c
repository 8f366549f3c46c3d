/* What carries shares from one yaw to another: the spline, the recovered surface, the anchors and the pose.
 */
#include "support/support.h"

#include "fit/anchor.h"
#include "fit/pose.h"
#include "fit/surface.h"
#include "formats/json/rig_file.h"
#include "measure/filter.h"

static rc_arena arena;

START_TEST(the_spline_is_exact_for_a_parabola_and_straight_beyond_it)
{
    rc_shares shares = {1, 0, 5, -20, .yaw_step_deg = 10};
    ASSERT_OK(rc_shares_allocate(&shares, &arena, &err));
    for (size_t knot = 0; knot < 5; knot++)
        rc_shares_at(&shares, 0, knot)[0] = (float)pow(rc_shares_yaw(&shares, knot), 2);
    double values[3], slopes[3];
    rc_yaw_blend blend = rc_shares_blend(&shares, 3);
    rc_shares_interpolate(values, slopes, &shares, 0, &blend);
    ck_assert_double_eq_tol(values[0], 9, 1e-9);
    ck_assert_double_eq_tol(slopes[0], 6, 1e-9);
    blend = rc_shares_blend(&shares, 25);
    rc_shares_interpolate(values, slopes, &shares, 0, &blend);
    ck_assert_double_eq_tol(values[0], 400 + 5 * 30, 1e-9);
}
END_TEST

START_TEST(a_trial_frames_surplus_goes_to_the_light_of_its_colour)
{
    rc_shares shares = {1, 2, 2, 0, .yaw_step_deg = 10};
    ASSERT_OK(rc_shares_allocate(&shares, &arena, &err));
    for (size_t knot = 0; knot < 2; knot++)
        memcpy(rc_shares_at(&shares, 0, knot), (const float[]){0.3F, 0.2F, 0.1F, 0.05F, 0.2F, 0.3F},
               6 * sizeof(float));
    /* At gains of 2 and 1; at ten degrees the second, cyan light is half as bright again. */
    const rc_anchor anchors[] = {{0, false, (const float[]){0.65F, 0.6F, 0.5F}},
                                 {10, false, (const float[]){0.675F, 0.7F, 0.65F}}};
    const float doubts[] = {0.01F, 0.01F};
    ASSERT_OK(rc_shares_anchor(&shares,
                               &(rc_anchoring){anchors, 2, 0, (const double[]){2, 1}, doubts, doubts}, &err));
    const float *turned = rc_shares_at(&shares, 0, 1);
    ck_assert_double_eq_tol(2 * turned[1] + turned[4], 0.7, 1e-6);
    ASSERT_CLOSE(turned[4], 0.3, 0.02);
}
END_TEST

/* Lambert's law alone, so the stand-in's specular term is an error that it must bear. */
static double green_under(const rc_light *light, rc_vec3 at, rc_vec3 normal)
{
    return 0.3 / RC_PI * light->colour.g * rc_light_illuminance(light, at) *
           rc_max(rc_vec3_dot(normal, rc_vec3_unit(rc_vec3_sub(light->position_m, at))), 0);
}

START_TEST(solos_give_the_normal_and_the_change_with_yaw)
{
    rc_rig rig;
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    const rc_view view = rc_view_from_page(RC_PAGE_FACE, rig.head_slot_m);
    const rc_camera camera = rc_camera_from_view(&view, 1, 1);
    rc_calibration table = rc_calibration_none();
    static rc_lighting home, turned;
    rc_lighting_from_rig(&home, &rig, &table, (rc_switches){0}, &camera);
    table.yaw_offset_deg = 10;
    rc_lighting_from_rig(&turned, &rig, &table, (rc_switches){0}, &camera);
    const rc_vec3 at = {0, 1.62, -0.1}, normal = rc_vec3_unit((rc_vec3){0.6, -0.1, -0.8});
    static rc_image solos[RC_MAX_LIGHTS];
    for (size_t l = 0; l < rig.light_count; l++) {
        ASSERT_OK(rc_image_in_arena(&solos[l], &arena, 1, 1, 3, &err));
        solos[l].values[0] = solos[l].values[1] = solos[l].values[2] =
            (float)green_under(&home.lights[l], at, normal);
    }
    rc_surface surface;
    ASSERT_OK(rc_surface_recover(&surface, &arena, solos, &home, &err));
    ck_assert_double_gt(rc_vec3_dot(surface.facets[0].normal, normal), cos(rc_rad_from_deg(4)));
    float change[3 * RC_MAX_LIGHTS];
    rc_surface_change(change, &surface, (rc_facet_set){&(const size_t){0}, &(const float){1}, 1}, &turned);
    ASSERT_CLOSE(change[1], green_under(&turned.lights[0], at, normal) - solos[0].values[1], 0.2);
}
END_TEST

START_TEST(landmarks_give_the_cameras_distance_and_orbit)
{
    const rc_vec3 points[] = {
        {0.03, 1.64, -0.07}, {-0.03, 1.64, -0.07}, {0, 1.61, -0.11}, {0, 1.57, -0.09}, {0, 1.53, -0.08}};
    rc_view view = rc_view_from_page(RC_PAGE_HAIR, (rc_vec3){0, 1.62, 0});
    view.orbit_deg = 25;
    rc_camera camera = rc_camera_from_view(&view, 3840, 1600);
    camera.eye_m = rc_vec3_add(camera.eye_m, rc_vec3_scale(camera.right, 0.1));
    rc_vec2 pixels[5];
    for (size_t i = 0; i < 5; i++)
        pixels[i] = rc_pixel_from_point(&camera, points[i]);
    rc_pose pose;
    ASSERT_OK(
        rc_pose_solve(&pose, &(rc_pose_problem){points, pixels, 5, 3840, 1600, view.target_m, NAN}, &err));
    ASSERT_CLOSE(pose.view.distance_m, 2, 1e-3);
    ck_assert_double_eq_tol(pose.view.orbit_deg, 25, 0.05);
}
END_TEST

RC_SUITE(shares, the_spline_is_exact_for_a_parabola_and_straight_beyond_it,
         a_trial_frames_surplus_goes_to_the_light_of_its_colour,
         solos_give_the_normal_and_the_change_with_yaw, landmarks_give_the_cameras_distance_and_orbit)
