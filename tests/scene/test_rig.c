#include "support/support.h"

#include <rigcal/rig.h>
#include <rigcal/scene.h>

static rc_rig rig;
static rc_lighting lighting;

static const rc_light *female_light(const char *name, double yaw_deg, rc_switches switches)
{
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    rc_calibration calibration = rc_calibration_none();
    calibration.yaw_offset_deg = yaw_deg;
    rc_lighting_from_rig(&lighting, &rig, &calibration, switches, NULL);
    size_t index = 0;
    ASSERT_OK(rc_rig_find_light(&index, &rig, name, &err));
    return &lighting.lights[index];
}

static double lux_at_head(const char *name, rc_switches switches)
{
    const rc_light *light = female_light(name, 0, switches);
    return rc_light_illuminance(light, rig.head_slot_m);
}

START_TEST(illuminance_matches_the_published_figures)
{
    /* The rig table is rounded: within 1.5 %, and 4 % for Rim_Top, whose radius ends just past the head. */
    const rc_switches defaults = {0};
    ASSERT_CLOSE(lux_at_head("Rim_Right", defaults), 4.217, 0.015);
    ASSERT_CLOSE(lux_at_head("Fill_Upper", defaults), 2.827, 0.015);
    ASSERT_CLOSE(lux_at_head("Rim_Top", defaults), 2.675, 0.04);
    ASSERT_CLOSE(lux_at_head("Rim_Left_Head", defaults), 2.482, 0.015);
    ASSERT_CLOSE(lux_at_head("Main_Face", defaults), 1.666, 0.015);
    ck_assert_double_eq(lux_at_head("Main_Feet", defaults), 0);
}
END_TEST

START_TEST(cone_intensity_spreads_the_lumens_over_the_cone)
{
    const double ratio = lux_at_head("Main_Face", (rc_switches){.intensity = RC_INTENSITY_CONE}) /
                         lux_at_head("Main_Face", (rc_switches){0});
    ASSERT_CLOSE(ratio, 2 / (1 - 0.92387953), 1e-6); /* cos 22.5 degrees */
}
END_TEST

START_TEST(half_angles_stop_short_of_a_right_angle)
{
    const rc_light *light = female_light("Fill_Left", 0, (rc_switches){.cone = RC_CONE_HALF});
    ASSERT_CLOSE(light->cos_outer, 0.00174533, 1e-5); /* cos 89.9 degrees */
    ASSERT_CLOSE(light->cos_inner, 0.86602540, 1e-7);
}
END_TEST

START_TEST(positive_yaw_moves_a_front_light_to_her_left)
{
    const rc_light *light = female_light("Main_Eyes", 90, (rc_switches){0});
    ck_assert_double_eq_tol(light->position_m.x, -3.607, 1e-9);
    ck_assert_double_eq_tol(light->position_m.z, 0.779, 1e-9);
}
END_TEST

START_TEST(the_casters_are_the_studios_six)
{
    const char *casters[] = {"Main_Face",     "Rim_Right",  "Rim_Top",
                             "Rim_Left_Head", "Fill_Upper", "Highlight_Right"};
    for (size_t i = 0; i < RC_COUNT(casters); i++)
        ck_assert_msg(female_light(casters[i], 0, (rc_switches){0})->casts, "%s", casters[i]);
    int count = 0;
    for (size_t i = 0; i < lighting.light_count; i++)
        count += lighting.lights[i].casts;
    ck_assert_int_eq(count, 6);
}
END_TEST

START_TEST(a_misspelt_light_gets_a_suggestion)
{
    ASSERT_OK(rc_rig_load(&rig, "male", &err));
    rc_light_set set;
    ASSERT_FAILS(rc_rig_find_lights(&set, &rig, "Main_Fase", &err), "did you mean \"Main_Face\"");
}
END_TEST

START_TEST(her_right_is_on_the_left_of_the_picture)
{
    const rc_view view = rc_view_from_page(RC_PAGE_FACE, (rc_vec3){0, 1.62, 0});
    const rc_camera camera = rc_camera_from_view(&view, 1000, 1000);
    const double half_height_m = 1.2 * 0.13165250; /* tan 7.5 degrees */
    const rc_vec2 corner = rc_pixel_from_point(&camera, (rc_vec3){half_height_m, 1.62 + half_height_m, 0});
    ck_assert_double_eq_tol(corner.x, 0, 1e-4);
    ck_assert_double_eq_tol(corner.y, 0, 1e-4);
}
END_TEST

START_TEST(the_camera_orbits_toward_her_right)
{
    rc_view view = rc_view_from_page(RC_PAGE_HAIR, (rc_vec3){0, 1.62, 0});
    view.orbit_deg = 90;
    ck_assert_double_eq_tol(rc_camera_from_view(&view, 10, 10).eye_m.x, 2, 1e-9);
}
END_TEST

RC_SUITE(rig, illuminance_matches_the_published_figures, cone_intensity_spreads_the_lumens_over_the_cone,
         half_angles_stop_short_of_a_right_angle, positive_yaw_moves_a_front_light_to_her_left,
         the_casters_are_the_studios_six, a_misspelt_light_gets_a_suggestion,
         her_right_is_on_the_left_of_the_picture, the_camera_orbits_toward_her_right)
