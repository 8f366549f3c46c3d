#include "support/scenes.h"

#include "base/random.h"
#include "render/lights/shadow_map.h"

static const rc_vec3 ORIGIN = {0, 0, 0};

static rc_test_scene *floor_scene(rc_part_kind kind, int baked, int cuts)
{
    rc_test_scene *scene = rc_test_scene_new(101, 3, 90);
    rc_test_begin_part(scene, kind, baked);
    rc_test_add_floor(scene, ORIGIN, 2, cuts);
    return scene;
}

START_TEST(a_baked_colour_of_0x80_is_one)
{
    ASSERT_CLOSE(rc_test_shade_at(floor_scene(RC_PART_WORLD, 0x80, 1), ORIGIN), 1, 1e-6);
}
END_TEST

START_TEST(light_is_clamped_before_the_material)
{
    rc_test_scene *scene = floor_scene(RC_PART_WORLD, 0x80, 2);
    scene->mesh.materials[0].albedo.r = 0.25;
    rc_test_add_sun(scene, (rc_vec3){0, 1, 0})->candela *= 50;
    for (scene->params.quality = RC_QUALITY_FAITHFUL; scene->params.quality <= RC_QUALITY_ULTRA;
         scene->params.quality++)
        ASSERT_CLOSE(rc_test_shade_at(scene, ORIGIN), 0.25 * 255 / 128, 1e-6);
}
END_TEST

START_TEST(faithful_light_is_found_at_the_vertices)
{
    rc_test_scene *scene = floor_scene(RC_PART_WORLD, 0, 1);
    rc_test_add_lamp(scene, (rc_vec3){0, 1, 0}, RC_PI);
    ASSERT_CLOSE(rc_test_shade_at(scene, ORIGIN), pow(3, -1.5), 1e-5); /* each corner is sqrt(3) away */
    scene->params.quality = RC_QUALITY_ENHANCED;
    ASSERT_CLOSE(rc_test_shade_at(scene, ORIGIN), 1, 1e-5);
}
END_TEST

START_TEST(per_pixel_light_averages_to_per_vertex_on_a_fine_mesh)
{
    rc_test_scene *scene = floor_scene(RC_PART_WORLD, 40, 48);
    rc_test_add_lamp(scene, (rc_vec3){0.2, 0.4, 0.1}, 1.5); /* bright enough to clamp */
    rc_test_add_lamp(scene, (rc_vec3){-0.4, 0.7, -0.2}, 0.6);
    const rc_image per_vertex = rc_test_draw(scene).linear;
    scene->params.quality = RC_QUALITY_ENHANCED;
    const rc_image per_pixel = rc_test_draw(scene).linear;
    ck_assert(!rc_test_images_equal(&per_pixel, &per_vertex));
    for (int block = 0; block < 25; block++) {
        double sums[2] = {0};
        for (int i = 0; i < 400; i++) {
            sums[0] += *rc_image_at(&per_vertex, block % 5 * 20 + i % 20, block / 5 * 20 + i / 20);
            sums[1] += *rc_image_at(&per_pixel, block % 5 * 20 + i % 20, block / 5 * 20 + i / 20);
        }
        ASSERT_CLOSE(sums[1], sums[0], 0.01);
    }
}
END_TEST

/* Ten lamps, the later the nearer, of which the last lights objects only. */
static rc_light_set lamps_that_light(rc_part_kind kind, rc_quality quality)
{
    rc_test_scene *scene = floor_scene(kind, 0, 2);
    scene->params.quality = quality;
    scene->params.outputs = RC_RENDER_SOLOS;
    for (int i = 0; i < 10; i++)
        rc_test_add_lamp(scene, (rc_vec3){0, 15 - i, 0}, 1)->objects_only = i == 9;
    const rc_rendering rendering = rc_test_draw(scene);
    rc_light_set lit = 0;
    for (size_t i = 0; i < 10; i++)
        lit |= rc_test_value_at(scene, &rendering.solos[i], ORIGIN) > 0 ? rc_light_bit(i) : 0;
    return lit;
}

START_TEST(every_level_takes_the_nearest_six_lamps_for_an_object_and_eight_for_the_world)
{
    for (rc_quality quality = RC_QUALITY_FAITHFUL; quality <= RC_QUALITY_ULTRA; quality++) {
        ck_assert_uint_eq(lamps_that_light(RC_PART_OBJECT, quality), 0x3f0);
        ck_assert_uint_eq(lamps_that_light(RC_PART_WORLD, quality), 0x1fe);
    }
}
END_TEST

/* A slab 0.4 m wide hangs over the floor, facing down so that the camera sees through it. */
static rc_test_scene *slab_scene(rc_part_kind kind, double height_m)
{
    rc_test_scene *scene = floor_scene(RC_PART_WORLD, 64, 4);
    rc_test_begin_part(scene, kind, 64);
    rc_test_add_sheet(scene, (rc_vec3){0, height_m, 0}, (rc_vec3){0.4, 0, 0}, (rc_vec3){0, 0, 0.4}, 1, 0);
    rc_test_add_sun(scene, (rc_vec3){0.01, 1, 0.02})->flagged = true;
    scene->params.quality = RC_QUALITY_ENHANCED;
    return scene;
}

START_TEST(the_blob_under_a_figure_goes_when_the_sun_casts)
{
    rc_test_scene *scene = slab_scene(RC_PART_FIGURE, 0.1);
    const rc_vec3 beside = {0.3, 0, 0};
    ASSERT_CLOSE(rc_test_shade_at(scene, beside), 1.5, 1e-3);
    scene->params.quality = RC_QUALITY_FAITHFUL;
    ck_assert_double_lt(rc_test_shade_at(scene, beside), 1.2);
    scene->params.quality = RC_QUALITY_ENHANCED;
    scene->lighting.lights[0].flagged = false;
    ck_assert_double_lt(rc_test_shade_at(scene, beside), 1.2);
}
END_TEST

START_TEST(objects_cast_and_the_world_only_receives)
{
    for (rc_quality quality = RC_QUALITY_ENHANCED; quality <= RC_QUALITY_ULTRA; quality++) {
        rc_test_scene *object = slab_scene(RC_PART_OBJECT, 1), *world = slab_scene(RC_PART_WORLD, 1);
        object->params.quality = world->params.quality = quality;
        /* Without a table's strength, a shadow takes the sun's share and leaves the baked light. */
        ASSERT_CLOSE(rc_test_shade_at(object, ORIGIN), 0.5, 1e-3);
        ASSERT_CLOSE(rc_test_shade_at(world, ORIGIN), 1.5, 1e-3);
    }
}
END_TEST

START_TEST(a_full_shadow_multiplies_by_one_less_s)
{
    rc_test_scene *scene = slab_scene(RC_PART_OBJECT, 1);
    scene->lighting.environment.has_shadow_strength = true;
    scene->lighting.environment.shadow_strength = 0.3;
    ASSERT_CLOSE(rc_test_shade_at(scene, ORIGIN), 1.5 * 0.7, 1e-3);
}
END_TEST

START_TEST(a_strength_of_zero_gives_the_unshadowed_picture)
{
    rc_test_scene *scene = slab_scene(RC_PART_FIGURE, 1);
    scene->lighting.environment.has_shadow_strength = true;
    const rc_image at_zero = rc_test_draw(scene).linear;
    scene->params.shadows = false;
    const rc_image unshadowed = rc_test_draw(scene).linear;
    ck_assert(rc_test_images_equal(&at_zero, &unshadowed));
}
END_TEST

START_TEST(lamps_cast_onto_objects_from_high_up_and_never_onto_the_world)
{
    for (rc_quality quality = RC_QUALITY_ENHANCED; quality <= RC_QUALITY_ULTRA; quality++)
        for (int is_object = 0; is_object < 2; is_object++) {
            rc_test_scene *scene = floor_scene(is_object ? RC_PART_OBJECT : RC_PART_WORLD, 0, 2);
            scene->params.quality = quality;
            rc_test_begin_part(scene, RC_PART_OBJECT, 0);
            rc_test_add_sheet(scene, (rc_vec3){0, 1, 0}, (rc_vec3){0.4, 0, 0}, (rc_vec3){0, 0, 0.4}, 1, 0);
            rc_test_add_lamp(scene, (rc_vec3){0, 2, 0}, 4 * RC_PI);
            ck_assert_double_eq_tol(rc_test_shade_at(scene, ORIGIN),
                                    is_object && quality >= RC_QUALITY_HIGH ? 0 : 1, 1e-4);
        }
}
END_TEST

START_TEST(cascade_texels_keep_their_size_and_their_places_as_the_camera_moves)
{
    rc_test_scene *scene = slab_scene(RC_PART_OBJECT, 1);
    const rc_light *sun = rc_test_add_sun(scene, (rc_vec3){0.5, 0.7, -0.3});
    const rc_shadow_cover cover = {.size = 2048, .scene = {{-50, 0, -50}, {50, 10, 50}}};
    rc_random random = {3};
    for (int cascade = 0; cascade < RC_CASCADES; cascade++) {
        rc_camera first = {0};
        for (int move = 0; move < 50; move++) {
            double r[4];
            for (int i = 0; i < 4; i++)
                r[i] = rc_random_normal(&random);
            const rc_view view = {{5 * r[0], 1.5, 5 * r[1]}, 4, 90 * r[2], 15 * r[3], .vertical_fov_deg = 50};
            const rc_camera eye = rc_camera_from_view(&view, 640, 400),
                            map = rc_shadow_cascade(sun, &eye, cascade, cover).camera;
            first = move ? first : map;
            ck_assert_double_eq(map.focal_px, first.focal_px);
            const rc_vec2 was = rc_pixel_from_point(&first, ORIGIN), is = rc_pixel_from_point(&map, ORIGIN);
            ck_assert_double_le(fabs(remainder(is.x - was.x, 1)) + fabs(remainder(is.y - was.y, 1)), 1e-6);
        }
    }
}
END_TEST

START_TEST(a_still_shadow_does_not_shift_as_the_camera_moves)
{
    /* Looking straight down, a move of whole centimetres moves the floor by whole pixels, but not by whole
     * texels. */
    rc_test_scene *scene = slab_scene(RC_PART_OBJECT, 1);
    const rc_image before = rc_test_draw(scene).linear;
    for (int pixels = 1; pixels <= 7; pixels++) {
        rc_camera *camera = &scene->lighting.camera;
        camera->eye_m = rc_vec3_add(camera->eye_m, rc_vec3_scale(camera->right, 0.01));
        const rc_image after = rc_test_draw(scene).linear;
        int in_penumbra = 0;
        double worst = 0;
        for (int y = 0; y < 101; y++)
            for (int x = 0; x < 90; x++) {
                const float value = *rc_image_at(&after, x, y);
                in_penumbra += value > 0.6 && value < 1.4;
                worst = rc_max(worst, fabsf(value - *rc_image_at(&before, x + pixels, y)));
            }
        ck_assert_int_gt(in_penumbra, 30);
        ck_assert_double_le(worst, 1e-3); /* rounding; a shift of a tenth of a texel would give 0.03 */
    }
}
END_TEST

START_TEST(the_far_cascade_shadows_to_50_m)
{
    const double distances_m[] = {11.5, 30, 60}, expected[] = {0.5, 0.5, 1.5};
    for (size_t i = 0; i < RC_COUNT(distances_m); i++) {
        rc_test_scene *scene = slab_scene(RC_PART_OBJECT, 1);
        scene->lighting.camera = rc_test_scene_new(101, distances_m[i], 90)->lighting.camera;
        ASSERT_CLOSE(rc_test_shade_at(scene, ORIGIN), expected[i], 1e-3);
    }
}
END_TEST

RC_SUITE(prelit, a_baked_colour_of_0x80_is_one, light_is_clamped_before_the_material,
         faithful_light_is_found_at_the_vertices, per_pixel_light_averages_to_per_vertex_on_a_fine_mesh,
         every_level_takes_the_nearest_six_lamps_for_an_object_and_eight_for_the_world,
         the_blob_under_a_figure_goes_when_the_sun_casts, objects_cast_and_the_world_only_receives,
         a_full_shadow_multiplies_by_one_less_s, a_strength_of_zero_gives_the_unshadowed_picture,
         lamps_cast_onto_objects_from_high_up_and_never_onto_the_world,
         cascade_texels_keep_their_size_and_their_places_as_the_camera_moves,
         a_still_shadow_does_not_shift_as_the_camera_moves, the_far_cascade_shadows_to_50_m)
