#include "support/scenes.h"

#include "base/random.h"

/* Seen head-on, a centimetre is a pixel and the origin is the corner of the middle four. */
static rc_vec3 at_pixel(double x, double y)
{
    return (rc_vec3){(50 - x) / 100, (50 - y) / 100, 0};
}

static rc_test_scene *coverage_scene(void)
{
    rc_test_scene *scene = rc_test_scene_new(100, 2, 0);
    scene->params.outputs |= RC_RENDER_COVERAGE;
    scene->lighting.ambient = 1;
    return scene;
}

static void add_square(rc_test_scene *scene, double x0, double y0, double x1, double y1)
{
    rc_test_add_triangle(scene, at_pixel(x0, y0), at_pixel(x0, y1), at_pixel(x1, y1), 0);
    rc_test_add_triangle(scene, at_pixel(x0, y0), at_pixel(x1, y1), at_pixel(x1, y0), 0);
}

START_TEST(samples_on_an_edge_belong_to_the_top_and_left)
{
    rc_test_scene *scene = coverage_scene();
    add_square(scene, 60.5, 10.5, 70.5, 20.5);
    const rc_image coverage = rc_test_draw(scene).coverage;
    int wrong = 0;
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            wrong += *rc_image_at(&coverage, x, y) != (x >= 60 && x < 70 && y >= 10 && y < 20);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* Draws each triangle alone, and counts the pixels that they do not cover exactly once between them. */
static int pixels_not_covered_once(const rc_test_scene *scene)
{
    rc_test_scene alone = *scene;
    alone.mesh.triangle_count = 1;
    static float counts[100 * 100];
    memset(counts, 0, sizeof counts);
    for (size_t i = 0; i < scene->mesh.triangle_count; i++, alone.mesh.triangles++) {
        const rc_image coverage = rc_test_draw(&alone).coverage;
        for (size_t pixel = 0; pixel < RC_COUNT(counts); pixel++)
            counts[pixel] += coverage.values[pixel];
    }
    int wrong = 0;
    for (size_t pixel = 0; pixel < RC_COUNT(counts); pixel++)
        wrong += counts[pixel] != 1;
    return wrong;
}

START_TEST(neighbours_cover_each_sample_once)
{
    /* Corners on pixel centres put many samples exactly on edges and corners. */
    enum { SIDE = 8 };
    rc_random random = {1};
    rc_vec3 grid[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE, column = i % SIDE;
        const double x = 16 * column - 5.5 + (double)(rc_random_bits(&random) % 4);
        grid[row][column] = at_pixel(x, 16 * row - 5.5 + (double)(rc_random_bits(&random) % 4));
    }
    rc_test_scene *scene = coverage_scene();
    for (int y = 0; y + 1 < SIDE; y++)
        for (int x = 0; x + 1 < SIDE; x++) {
            rc_test_add_triangle(scene, grid[y][x], grid[y + 1][x], grid[y + 1][x + 1], 0);
            rc_test_add_triangle(scene, grid[y][x], grid[y + 1][x + 1], grid[y][x + 1], 0);
        }
    ck_assert_int_eq(pixels_not_covered_once(scene), 0);
    scene->params.samples = 4;
    ck_assert_int_eq(pixels_not_covered_once(scene), 0);
}
END_TEST

START_TEST(clipped_neighbours_cover_each_sample_once)
{
    /* A fan that reaches behind the eye and kilometres to each side. */
    rc_test_scene *scene = rc_test_scene_new(100, 2, 40);
    scene->params.outputs |= RC_RENDER_COVERAGE;
    for (int i = 0; i < 11; i++)
        rc_test_add_triangle(scene, (rc_vec3){0.013, 0, 0.02},
                             rc_vec3_yaw((rc_vec3){0, 0, 3000}, 2 * RC_PI * i / 11),
                             rc_vec3_yaw((rc_vec3){0, 0, 3000}, 2 * RC_PI * ((i + 1) % 11) / 11), 0);
    ck_assert_int_eq(pixels_not_covered_once(scene), 0);
}
END_TEST

START_TEST(the_near_and_far_planes_cut_a_floor)
{
    /* 0.2 m under the eye, depth z shows 40 / z rows below the middle. */
    rc_test_scene *scene = coverage_scene();
    scene->lighting.camera.near_m = 1;
    scene->lighting.camera.far_m = 8;
    rc_test_add_floor(scene, (rc_vec3){0, -0.2, 0}, 100, 1);
    const rc_image coverage = rc_test_draw(scene).coverage;
    for (int y = 0; y < 100; y++)
        ck_assert_float_eq(*rc_image_at(&coverage, 31, y), y >= 55 && y < 90);
}
END_TEST

START_TEST(the_nearest_triangle_shows_in_either_order)
{
    for (int near_first = 0; near_first < 2; near_first++) {
        rc_test_scene *scene = coverage_scene();
        scene->mesh.materials[1].albedo.r = 0.25;
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t material = near_first ? 1 - i : i;
            rc_test_add_sheet(scene, (rc_vec3){0, 0, material ? 0 : 0.001}, (rc_vec3){-1, 0, 0},
                              (rc_vec3){0, 1, 0}, 1, material);
        }
        ck_assert_double_eq(rc_test_shade_at(scene, (rc_vec3){0}), 0.25);
    }
}
END_TEST

START_TEST(a_back_face_shows_only_when_double_sided_and_is_lit_from_its_own_side)
{
    rc_test_scene *scene = rc_test_scene_new(100, 2, 0);
    rc_test_add_sun(scene, (rc_vec3){0, 0, -1});
    rc_test_add_sheet(scene, (rc_vec3){0}, (rc_vec3){1, 0, 0}, (rc_vec3){0, 1, 0}, 1, 0);
    ck_assert_double_eq(rc_test_shade_at(scene, (rc_vec3){0}), 0);
    scene->mesh.materials[0].double_sided = true;
    ASSERT_CLOSE(rc_test_shade_at(scene, (rc_vec3){0}), 1, 1e-6);
}
END_TEST

START_TEST(textures_are_perspective_correct)
{
    /* Eight stripes along a floor that runs from 0.5 m to 4.5 m deep; interpolating on the screen would miss
     * most. */
    uint8_t texels[64][4];
    for (int i = 0; i < 64; i++)
        memset(texels[i], i / 8 % 2 ? 188 : 0, 4);
    rc_test_scene *scene = rc_test_scene_new(400, 2, 0);
    scene->lighting.ambient = 1;
    scene->mesh.materials[0].texture = (rc_texture){.width = 64, .height = 1, .rgba = &texels[0][0]};
    rc_test_add_floor(scene, (rc_vec3){0, -0.6, 0.5}, 4, 1);
    const rc_image picture = rc_test_draw(scene).linear;
    for (int stripe = 0; stripe < 8; stripe++) /* sRGB 188 is 0.5029 */
        ck_assert_double_eq_tol(rc_test_value_at(scene, &picture, (rc_vec3){0, -0.6, -1.25 + 0.5 * stripe}),
                                stripe % 2 * 0.50289, 1e-4);
}
END_TEST

START_TEST(a_distant_texture_is_averaged_in_linear_light)
{
    enum { SIDE = 256 };
    static uint8_t texels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++)
        memcpy(texels[i], (i + i / SIDE) % 2 ? "\xff\xff\xff\xff" : "\0\0\0\xff", 4);
    rc_test_scene *scene = coverage_scene();
    rc_texture *texture = &scene->mesh.materials[0].texture;
    *texture = (rc_texture){.width = SIDE, .height = SIDE, .rgba = &texels[0][0]};
    ASSERT_OK(rc_texture_add_halvings(texture, &scene->mesh.arena, &err));
    rc_test_add_sheet(scene, (rc_vec3){0}, (rc_vec3){-0.37, 0, 0}, (rc_vec3){0, 0.37, 0}, 1, 0);
    const rc_image picture = rc_test_draw(scene).linear;
    /* Squares stand in for the sRGB curve: 0.46 on this worst case, where averaging codes gives 0.21. */
    for (int x = 40; x < 60; x++)
        ck_assert_double_eq_tol(*rc_image_at(&picture, x, 47), 0.5, 0.05);
}
END_TEST

START_TEST(four_samples_are_averaged_in_linear_light)
{
    rc_test_scene *scene = coverage_scene();
    scene->params.samples = 4;
    scene->lighting.ambient = 8;
    add_square(scene, 10.5, 10, 20.25, 20);
    const rc_image picture = rc_test_draw(scene).linear;
    ck_assert_float_eq(*rc_image_at(&picture, 10, 15), 4);
    ck_assert_float_eq(*rc_image_at(&picture, 20, 15), 2);
}
END_TEST

START_TEST(moving_the_centre_crops_the_picture)
{
    rc_test_scene *scene = rc_test_scene_new(100, 2, 50);
    rc_test_add_lamp(scene, (rc_vec3){0.1, 0.4, 0}, 1);
    rc_test_add_floor(scene, (rc_vec3){0}, 0.7, 3);
    const rc_image whole = rc_test_draw(scene).linear;
    scene->lighting.camera.width = 37;
    scene->lighting.camera.height = 71;
    scene->lighting.camera.centre_px = (rc_vec2){50 - 45, 50 - 13};
    const rc_image crop = rc_test_draw(scene).linear;
    double worst = 0;
    for (int y = 0; y < crop.height; y++)
        for (int x = 0; x < crop.width; x++)
            worst = rc_max(worst, fabsf(*rc_image_at(&crop, x, y) - *rc_image_at(&whole, x + 45, y + 13)));
    ck_assert_double_gt(rc_test_image_mean(&crop), 0.1);
    ck_assert_double_le(worst, 1e-5);
}
END_TEST

START_TEST(degenerate_and_infinite_triangles_change_nothing)
{
    for (rc_quality quality = RC_QUALITY_FAITHFUL; quality <= RC_QUALITY_ULTRA; quality++) {
        rc_test_scene *scene = coverage_scene();
        scene->params.quality = quality;
        rc_test_add_lamp(scene, (rc_vec3){0, 0.3, -1}, 1)->casts = true;
        add_square(scene, 10, 10, 90, 90);
        const rc_image before = rc_test_draw(scene).linear;
        const rc_vec3 a = {0.125, 0, -0.25}, b = {0.25, 0.125, -0.25};
        rc_test_add_triangle(scene, a, a, a, 0);
        rc_test_add_triangle(scene, a, b, b, 0);
        rc_test_add_triangle(scene, a, b, (rc_vec3){NAN, 0, 0}, 0);
        rc_test_add_triangle(scene, a, b, (rc_vec3){0, -INFINITY, 0}, 0);
        const rc_image after = rc_test_draw(scene).linear;
        ck_assert(rc_test_images_equal(&before, &after));
    }
}
END_TEST

START_TEST(random_wild_triangles_give_finite_pictures)
{
    static const double scales[] = {0, 1e-30, 1e-6, 0.1, 1, 1, 3, 1e4, 1e12, 1e30};
    rc_random random = {2};
    for (int trial = 0; trial < 24; trial++) {
        rc_test_scene *scene = coverage_scene();
        scene->params.quality = (rc_quality)(trial % 4);
        scene->params.material = RC_MATERIAL_STANDARD;
        scene->mesh.materials[0].double_sided = true;
        scene->lighting.environment.finishes[scene->lighting.environment.finish_count++] =
            (rc_finish){"m0", .roughness = 0.2, .reflectance = 0.5};
        if (trial / 4 % 2)
            rc_test_begin_part(scene, RC_PART_FIGURE, 0);
        rc_test_add_lamp(scene, (rc_vec3){0, 0.3, -1}, 1)->casts = true;
        rc_test_add_sun(scene, (rc_vec3){1, 1, -1})->flagged = true;
        for (int i = 0; i < 6; i++) {
            double v[9];
            for (int k = 0; k < 9; k++) {
                const double scale = scales[rc_random_bits(&random) % RC_COUNT(scales)];
                v[k] = scale * rc_random_normal(&random);
            }
            rc_test_add_triangle(scene, (rc_vec3){v[0], v[1], v[2]}, (rc_vec3){v[3], v[4], v[5]},
                                 (rc_vec3){v[6], v[7], v[8]}, 0);
        }
        const rc_image picture = rc_test_draw(scene).linear;
        ck_assert_msg(isfinite(rc_test_image_mean(&picture)), "trial %d", trial);
    }
}
END_TEST

START_TEST(an_empty_mesh_is_black)
{
    rc_test_scene *scene = coverage_scene();
    rc_test_add_sun(scene, (rc_vec3){0, 1, -1})->casts = true;
    for (scene->params.quality = RC_QUALITY_FAITHFUL; scene->params.quality <= RC_QUALITY_ULTRA;
         scene->params.quality++) {
        const rc_image picture = rc_test_draw(scene).linear;
        ck_assert_double_eq(rc_test_image_mean(&picture), 0);
    }
}
END_TEST

RC_SUITE(raster, samples_on_an_edge_belong_to_the_top_and_left, neighbours_cover_each_sample_once,
         clipped_neighbours_cover_each_sample_once, the_near_and_far_planes_cut_a_floor,
         the_nearest_triangle_shows_in_either_order,
         a_back_face_shows_only_when_double_sided_and_is_lit_from_its_own_side,
         textures_are_perspective_correct, a_distant_texture_is_averaged_in_linear_light,
         four_samples_are_averaged_in_linear_light, moving_the_centre_crops_the_picture,
         degenerate_and_infinite_triangles_change_nothing, random_wild_triangles_give_finite_pictures,
         an_empty_mesh_is_black)
