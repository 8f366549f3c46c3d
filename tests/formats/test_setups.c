#include "support/support.h"

#include "formats/json/strength_file.h"
#include <rigcal/rig.h>
#include <rigcal/scene.h>
#include <stdio.h>

static rc_lighting lighting;

static rc_status resolve(const char *name)
{
    rc_rig rig;
    RC_TRY(rc_rig_load(&rig, name, &err));
    const rc_calibration none = rc_calibration_none();
    rc_lighting_from_rig(&lighting, &rig, &none, (rc_switches){RC_INTENSITY_CONE, RC_CONE_FULL}, NULL);
    return RC_OK;
}

static rc_status resolve_own(const char *keys, const char *light)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{\"name\": \"own\", \"head_slot\": [0, 0, 0], %s \"lights\": [{\"name\": \"L\", %s}]}", keys,
             light);
    rc_test_write("own.json", text);
    return resolve("own.json");
}

START_TEST(the_studio_setups_have_the_published_figures)
{
    static const struct {
        const char *name;
        double room, key, azimuth, elevation, fill, rim, exposure;
    } published[] = {{"soft", 1, 1, 329, 21.5, 1, 0, 1.2},
                     {"key", 0.2, 2.4, 305, 35, 0.25, 0, 1.4},
                     {"flat", 1.4, 0.25, 0, 10, 0, 0, 1.3},
                     {"rim", 0.08, 2.8, 285, 25, 0, 2.5, 1.3},
                     {"mirror", 0.5, 1.6, 0, 20, 0.3, 0, 1.2}};
    for (size_t i = 0; i < RC_COUNT(published); i++) {
        ASSERT_OK(resolve(published[i].name));
        const rc_light *key = &lighting.lights[0], *fill = &lighting.lights[1], *rim = &lighting.lights[2];
        const double azimuth = rc_rad_from_deg(published[i].azimuth),
                     elevation = rc_rad_from_deg(published[i].elevation);
        const rc_vec3 to_key = {sin(azimuth) * cos(elevation), sin(elevation),
                                -cos(azimuth) * cos(elevation)};
        ASSERT_CLOSE(rc_vec3_dot(key->axis, to_key), -1, 1e-12);
        ASSERT_CLOSE(rc_vec3_dot(fill->axis, rc_vec3_unit((rc_vec3){0.4, 1.65 - 1.67, -0.2})), -1, 1e-12);
        ASSERT_CLOSE(rc_light_illuminance(key, (rc_vec3){9, 9, 9}), 2.5 * published[i].key, 1e-12);
        ck_assert(fill->candela == published[i].fill && rim->candela == 2.5 * published[i].rim);
        ck_assert(key->casts && rim->casts && !fill->casts);
        ASSERT_CLOSE(lighting.environment.room[3].g, 1.05 * published[i].room, 1e-9);
        ck_assert_double_eq(lighting.exposure, published[i].exposure);
    }
}
END_TEST

START_TEST(an_untinted_light_is_grey_of_equal_luminance)
{
    ASSERT_OK(resolve("soft"));
    const rc_linear_rgb tinted = lighting.lights[1].colour;
    ASSERT_CLOSE(tinted.r, 0.5647, 1e-3); /* 0xc6 */
    ASSERT_OK(resolve("mirror"));
    const rc_linear_rgb grey = lighting.lights[1].colour;
    ck_assert(grey.r == grey.g && grey.g == grey.b);
    ASSERT_CLOSE(grey.r, rc_luminance(tinted.r, tinted.g, tinted.b), 1e-9);
}
END_TEST

START_TEST(a_point_light_shines_all_round_at_its_flicker_value)
{
    ASSERT_OK(resolve_own("", "\"type\": \"point\", \"position\": [0, 0, 0], \"lumen\": 100, \"falloff\": "
                              "\"linear\", \"radius\": 4, \"flicker\": 0.5"));
    for (int side = -1; side <= 1; side += 2)
        ASSERT_CLOSE(rc_light_illuminance(&lighting.lights[0], (rc_vec3){0, side, 0}),
                     100 / (4 * RC_PI) * 0.75 * 0.5, 1e-12);
}
END_TEST

static const char SUN[] = "\"type\": \"directional\", \"lux\": 1, \"axis\": [0, -1, 0]";

START_TEST(a_face_of_the_room_overrides_its_colour)
{
    ASSERT_OK(resolve_own("\"room\": {\"strength\": 2, \"colour\": \"#FF0000\", \"-y\": [0, 255, 0]},", SUN));
    const rc_linear_rgb *room = lighting.environment.room;
    ck_assert(room[2].r == 2 && room[2].g == 0 && room[3].r == 0 && room[3].g == 2);
}
END_TEST

START_TEST(mistakes_in_a_setup_are_placed)
{
    ASSERT_FAILS(resolve_own("\"backdrop\": \"#12345\",", SUN), "backdrop: expected a colour");
    ASSERT_FAILS(resolve_own("\"fog\": {\"start\": 9, \"end\": 3},", SUN), "fog.end");
    ASSERT_FAILS(resolve_own("\"surfaces\": {\"road\": {\"rougness\": 1}},", SUN), "roughness");
    ASSERT_FAILS(resolve_own("", "\"type\": \"directional\", \"lumen\": 1"), "lumen");
    ASSERT_FAILS(
        resolve_own("", "\"type\": \"directional\", \"lux\": 1, \"axis\": [0, 1, 0], \"azimuth\": 3"),
        "not both");
}
END_TEST

START_TEST(storing_a_strength_keeps_the_other_scenes)
{
    rc_test_write("table.json", "{\"comment\": \"mine\", \"scenes\": {\"docks\": 0.25, \"Park\": 0.5}}");
    ASSERT_OK(rc_strength_store("table.json", "park", 0.75, &err));
    const char *scenes[] = {"docks", "PARK", "street"};
    double found[3];
    for (int i = 0; i < 3; i++)
        ASSERT_OK(rc_strength_look_up(&found[i], "table.json", scenes[i], &err));
    ck_assert(found[0] == 0.25 && found[1] == 0.75 && isnan(found[2]));
    ASSERT_CONTAINS(rc_test_read("table.json", NULL), "mine");
}
END_TEST

START_TEST(a_file_that_is_no_table_is_not_overwritten)
{
    rc_test_write("session.json", "{\"rig\": \"female\"}");
    ASSERT_FAILS(rc_strength_store("session.json", "park", 0.75, &err), "session.json");
    ck_assert_str_eq(rc_test_read("session.json", NULL), "{\"rig\": \"female\"}");
}
END_TEST

RC_SUITE(setups, the_studio_setups_have_the_published_figures, an_untinted_light_is_grey_of_equal_luminance,
         a_point_light_shines_all_round_at_its_flicker_value, a_face_of_the_room_overrides_its_colour,
         mistakes_in_a_setup_are_placed, storing_a_strength_keeps_the_other_scenes,
         a_file_that_is_no_table_is_not_overwritten)
