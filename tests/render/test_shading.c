#include "support/scenes.h"

/* A wall seen head-on at an odd size, so that whole centimetres fall on pixel centres. */
static rc_test_scene *wall_scene(void)
{
    rc_test_scene *scene = rc_test_scene_new(101, 2, 0);
    rc_test_add_sheet(scene, (rc_vec3){0}, (rc_vec3){-0.9, 0, 0}, (rc_vec3){0, 0.9, 0}, 2, 0);
    return scene;
}

START_TEST(a_plane_under_one_spot_follows_the_game_arithmetic)
{
    const double softnesses[] = {0, 0.6, 2, 5};
    for (int i = 0; i < 8; i++) {
        rc_test_scene *scene = wall_scene();
        rc_light *spot = rc_test_add_lamp(scene, (rc_vec3){0, 0, -0.4}, 3);
        *spot = (rc_light){spot->position_m,
                           {0, 0, 1},
                           {0.5, 1, 1},
                           3,
                           .cos_outer = 0.75,
                           .cos_inner = 0.95,
                           .softness = softnesses[i / 2],
                           .falloff = (rc_falloff)(i % 2),
                           .radius_m = 1};
        scene->mesh.materials[0].albedo.r = 0.6;
        scene->lighting.exposure = 2;
        const rc_image picture = rc_test_draw(scene).linear;
        /* At 0.3 m off the axis: distance 0.5, both cosines 0.8, a quarter of the way into the cone. */
        const double falloff = i % 2 ? 0.5 : pow(1 - 0.0625, 2) / 0.25;
        ASSERT_CLOSE(rc_test_value_at(scene, &picture, (rc_vec3){0.3, 0, 0}),
                     2 * 3 * 0.5 * falloff * pow(0.25, softnesses[i / 2]) * 0.8 * 0.6 / RC_PI, 1e-4);
        ck_assert_double_eq(rc_test_value_at(scene, &picture, (rc_vec3){0.4, 0, 0}), 0);
    }
}
END_TEST

START_TEST(the_standard_material_is_ggx_over_lambert)
{
    for (int degrees = 0; degrees <= 80; degrees += 20) {
        const double angle = rc_rad_from_deg(degrees), nl = cos(angle), nh = cos(angle / 2), a2 = pow(0.5, 4);
        rc_test_scene *scene = wall_scene();
        scene->params.material = RC_MATERIAL_STANDARD;
        scene->mesh.materials[0] = (rc_material){.albedo = {0.3, 0.3, 0.3}, .roughness = 0.5};
        rc_test_add_sun(scene, (rc_vec3){sin(angle), 0, -nl});
        const double d = a2 / (RC_PI * pow(nh * nh * (a2 - 1) + 1, 2)),
                     v = 0.5 / (nl + sqrt(a2 + (1 - a2) * nl * nl));
        const double f = 0.04 + 0.96 * pow(1 - nh, 5);
        ASSERT_CLOSE(rc_test_shade_at(scene, (rc_vec3){0}), RC_PI * nl * (f * d * v + (1 - f) * 0.3 / RC_PI),
                     1e-4);
    }
}
END_TEST

START_TEST(the_ambient_adds_albedo_and_about_f0)
{
    rc_test_scene *scene = wall_scene();
    scene->params.material = RC_MATERIAL_STANDARD;
    scene->mesh.materials[0] = (rc_material){.albedo = {0.3, 0.3, 0.3}, .roughness = 0.1};
    scene->lighting.ambient = 2;
    /* Head-on, a smooth surface mirrors F0; the split-sum fit is good to 0.01. */
    ck_assert_double_eq_tol(rc_test_shade_at(scene, (rc_vec3){0}), 2 * (0.3 + 0.04), 0.02);
}
END_TEST

START_TEST(the_room_is_weighted_by_the_squared_normal)
{
    rc_test_scene *scene = rc_test_scene_new(101, 2, 0);
    rc_test_add_sheet(scene, (rc_vec3){0}, (rc_vec3){-1, 0, 0}, (rc_vec3){0, 0.8, 0.6}, 1,
                      0); /* faces (0, 0.6, -0.8) */
    for (int face = 0; face < RC_CUBE_FACES; face++)
        scene->lighting.environment.room[face].r = face + 1;
    ASSERT_CLOSE(rc_test_shade_at(scene, (rc_vec3){0}), 0.36 * 3 + 0.64 * 6, 1e-5);
}
END_TEST

START_TEST(fog_thickens_with_depth_before_the_backdrop)
{
    rc_test_scene *scene = wall_scene();
    rc_test_add_sun(scene, (rc_vec3){0, 0, -1});
    scene->lighting.environment.fog = (rc_fog){{0.2, 0, 0}, 1, 5};
    scene->lighting.environment.backdrop.r = 0.125;
    const rc_image picture = rc_test_draw(scene).linear;
    ASSERT_CLOSE(rc_test_value_at(scene, &picture, (rc_vec3){0}), 0.75 * 1 + 0.25 * 0.2, 1e-5);
    ck_assert_double_eq(rc_test_value_at(scene, &picture, (rc_vec3){0.46, 0, 0}), 0.125);
    ck_assert_double_eq(rc_test_value_at(scene, &picture, (rc_vec3){0.49, 0.49, 0}), 0.125);
}
END_TEST

/* A card 0.2 m before the wall covers x > 0.1, and the lamp is 1 m away, so the shadow starts at x = 0.125.
 */
static rc_test_scene *shadow_scene(void)
{
    rc_test_scene *scene = wall_scene();
    rc_test_add_sheet(scene, (rc_vec3){0.2, 0, -0.2}, (rc_vec3){0.2, 0, 0}, (rc_vec3){0, 0.4, 0}, 1,
                      1); /* its back is to the eye */
    rc_test_add_lamp(scene, (rc_vec3){0, 0, -1}, 1)->casts = true;
    return scene;
}

static double visibility_at(rc_test_scene *scene, double x)
{
    const double shadowed = rc_test_shade_at(scene, (rc_vec3){x, 0, 0});
    rc_test_scene open = *scene;
    open.params.shadows = false;
    return shadowed / rc_test_shade_at(&open, (rc_vec3){x, 0, 0});
}

START_TEST(a_shadow_edge_lies_where_geometry_puts_it_with_a_3_mm_penumbra)
{
    rc_test_scene *scene = shadow_scene();
    rc_camera *camera = &scene->lighting.camera; /* 10 pixels to a millimetre, about the edge */
    camera->focal_px *= 100;
    camera->centre_px.x += 1250;
    for (scene->params.shadow_map_size = 512; scene->params.shadow_map_size <= 2048;
         scene->params.shadow_map_size *= 2) {
        const double texel_m = 0.9 / scene->params.shadow_map_size;
        ck_assert_double_eq(visibility_at(scene, 0.125 - 0.0015 - 1.5 * texel_m), 1);
        ck_assert_double_eq_tol(visibility_at(scene, 0.125), 0.5,
                                (texel_m / 2 + 0.0002) / 0.003); /* 0.2 mm from the bias */
        ck_assert_double_eq(visibility_at(scene, 0.125 + 0.0015 + 1.5 * texel_m), 0);
    }
}
END_TEST

START_TEST(light_passes_through_the_holes_of_a_card)
{
    for (rc_quality quality = RC_QUALITY_FAITHFUL; quality <= RC_QUALITY_ULTRA; quality += RC_QUALITY_ULTRA) {
        rc_test_scene *scene = shadow_scene();
        scene->params.quality = quality;
        scene->mesh.materials[1].texture =
            (rc_texture){.width = 2, .height = 1, .rgba = (uint8_t[]){9, 9, 9, 255, 9, 9, 9, 0}};
        scene->mesh.materials[1].alpha_cutoff = 0.5;
        ck_assert_double_eq(visibility_at(scene, 0.19), 0);
        ck_assert_double_eq(visibility_at(scene, 0.31), 1);
    }
}
END_TEST

START_TEST(the_eye_sees_through_the_holes_of_a_card)
{
    rc_test_scene *scene = wall_scene();
    scene->lighting.ambient = 1;
    scene->mesh.materials[1] =
        (rc_material){.texture = {.width = 2, .height = 1, .rgba = (uint8_t[]){0, 0, 0, 255, 0, 0, 0, 0}},
                      .alpha_cutoff = 0.5};
    rc_test_add_sheet(scene, (rc_vec3){0, 0, -0.1}, (rc_vec3){-0.4, 0, 0}, (rc_vec3){0, 0.4, 0}, 1, 1);
    ck_assert_double_eq(rc_test_shade_at(scene, (rc_vec3){0.1, 0, -0.1}), 0);
    ck_assert_double_eq(rc_test_shade_at(scene, (rc_vec3){-0.1, 0, -0.1}), 1);
}
END_TEST

START_TEST(a_slope_does_not_shadow_itself)
{
    for (int degrees = 0; degrees <= 75; degrees += 15) {
        rc_test_scene *scene = wall_scene();
        rc_test_add_lamp(
            scene, (rc_vec3){2 * sin(rc_rad_from_deg(degrees)), 0.3, -2 * cos(rc_rad_from_deg(degrees))}, 1)
            ->casts = true;
        const rc_image shadowed = rc_test_draw(scene).linear;
        scene->params.shadows = false;
        const rc_image open = rc_test_draw(scene).linear;
        ASSERT_CLOSE(rc_test_image_mean(&shadowed), rc_test_image_mean(&open), 1e-3);
    }
}
END_TEST

START_TEST(a_flagged_light_beyond_the_studio_casters_casts_from_enhanced_up)
{
    rc_test_scene *scene = shadow_scene();
    scene->lighting.lights[0].casts = false;
    scene->lighting.lights[0].flagged = true;
    ck_assert_double_eq(visibility_at(scene, 0.2), 1);
    scene->params.quality = RC_QUALITY_ENHANCED;
    ck_assert_double_eq(visibility_at(scene, 0.2), 0);
}
END_TEST

RC_SUITE(shading, a_plane_under_one_spot_follows_the_game_arithmetic,
         the_standard_material_is_ggx_over_lambert, the_ambient_adds_albedo_and_about_f0,
         the_room_is_weighted_by_the_squared_normal, fog_thickens_with_depth_before_the_backdrop,
         a_shadow_edge_lies_where_geometry_puts_it_with_a_3_mm_penumbra,
         light_passes_through_the_holes_of_a_card, the_eye_sees_through_the_holes_of_a_card,
         a_slope_does_not_shadow_itself, a_flagged_light_beyond_the_studio_casters_casts_from_enhanced_up)
