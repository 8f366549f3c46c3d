#include "support/scenes.h"

#include "commands/common/shot_source.h"
#include "formats/image/frame_file.h"
#include "render/passes/visibility.h"
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static rc_loaded_shot loaded;

static const rc_shot *small_shot(const char *rig)
{
    rc_loaded_shot_free(&loaded);
    rc_shot_source source = {RC_SHOT_SOURCE_FIELDS, .rig = rig, .render = {RC_RENDER_FIELDS}};
    source.size[0] = 90;
    source.size[1] = 70;
    ASSERT_OK(rc_shot_load(&loaded, &source, &err));
    return &loaded.shot;
}

START_TEST(faithful_pictures_keep_their_bytes)
{
    /* Pins the faithful picture against changes to the other levels, on the four-lane path of x86-64. */
    rc_test_write("gem.mtl", "newmtl grey\nKd 0.6 0.6 0.6\n");
    rc_test_write(
        "gem.obj",
        "mtllib gem.mtl\nusemtl grey\n"
        "v 0 1.73 0\nv 0.09 1.62 0\nv 0 1.62 -0.1\nv -0.09 1.62 0\nv 0 1.62 0.1\nv 0 1.5 0\n"
        "v 0.3 1.4 0.15\nv -0.3 1.4 0.15\nv 0 1.9 0.15\n"
        "vn 0 1 0\nvn 1 0 0\nvn 0 0 -1\nvn -1 0 0\nvn 0 0 1\nvn 0 -1 0\n"
        "f 1//1 2//2 3//3\nf 1//1 3//3 4//4\nf 1//1 4//4 5//5\nf 1//1 5//5 2//2\n"
        "f 6//6 3//3 2//2\nf 6//6 4//4 3//3\nf 6//6 5//5 4//4\nf 6//6 2//2 5//5\nf 7//3 8//3 9//3\n");
    rc_test_output("RIGCAL_LANES=4 rigcal render --mesh gem.obj --size 96x80 --samples 4 --ambient 0.02 "
                   "--yaw 10 --exr -o out");
    rc_frame frame;
    ASSERT_OK(rc_frame_load(&frame, "out/creator-all.exr", NULL, &err));
    const rc_image picture = {frame.width, frame.height, 3, frame.samples};
    ASSERT_CLOSE(rc_test_image_mean(&picture), 0.59137969, 1e-5);
#if defined(__x86_64__) && !defined(__FMA__)
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < rc_image_pixels(&picture) * 3 * sizeof(float); i++)
        hash = (hash ^ ((const uint8_t *)frame.samples)[i]) * 16777619U;
    ck_assert_uint_eq(hash, 0xfd83a423U);
#endif
    rc_frame_free(&frame);
}
END_TEST

START_TEST(every_level_draws_from_one_read_only_lighting_frame)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), size = (sizeof(rc_lighting) / page + 1) * page;
    rc_lighting *lighting = aligned_alloc(page, size);
    for (int scene = 0; scene < 2; scene++) {
        rc_shot shot = *small_shot(scene ? "street" : "female");
        rc_lighting_from_shot(lighting, &shot);
        ck_assert_int_eq(mprotect(lighting, size, PROT_READ), 0); /* a write now ends the test */
        for (shot.render.quality = RC_QUALITY_FAITHFUL; shot.render.quality <= RC_QUALITY_ULTRA;
             shot.render.quality++) {
            rc_lighting at_this_level;
            rc_lighting_from_shot(&at_this_level, &shot);
            ck_assert_mem_eq(&at_this_level, lighting, sizeof *lighting);
            rc_rendering rendering;
            ASSERT_OK(rc_render(&rendering, shot.mesh, lighting, &shot.render, &err));
            rc_rendering_free(&rendering);
        }
        ck_assert_int_eq(mprotect(lighting, size, PROT_READ | PROT_WRITE), 0);
    }
    free(lighting);
}
END_TEST

START_TEST(solos_add_up_at_every_level)
{
    for (int street = 0; street < 2; street++) {
        const rc_shot *shot = small_shot(street ? "street" : "female");
        rc_test_scene scene = {*shot->mesh, .params = shot->render};
        rc_lighting_from_shot(&scene.lighting, shot);
        /* Without the light that belongs to no solo. */
        rc_environment *environment = &scene.lighting.environment;
        memset(environment->room, 0, sizeof environment->room);
        environment->backdrop = environment->fog.colour = (rc_linear_rgb){0};
        scene.mesh.colours = street ? NULL : scene.mesh.colours;
        scene.params.outputs |= RC_RENDER_SOLOS;
        for (scene.params.quality = RC_QUALITY_FAITHFUL; scene.params.quality <= RC_QUALITY_ULTRA;
             scene.params.quality++) {
            const rc_rendering rendering = rc_test_draw(&scene);
            double worst = 0;
            for (size_t i = 0; i < 3 * rc_image_pixels(&rendering.linear); i++) {
                double sum = 0;
                for (size_t light = 0; light < scene.lighting.light_count; light++)
                    sum += rendering.solos[light].values[i];
                worst = rc_max(worst, fabs(sum - rendering.linear.values[i]) / (sum + 0.01));
            }
            ck_assert_double_gt(rc_test_image_mean(&rendering.linear), 0.005);
            ck_assert_double_le(worst, 1e-4);
        }
    }
}
END_TEST

/* From above: a slab 0.5 m over the floor covers x > 0, under a lamp 1.5 m up. */
static rc_test_scene *edge_scene(double source_radius_m)
{
    rc_test_scene *scene = rc_test_scene_new(81, 3, 90);
    rc_test_add_floor(scene, (rc_vec3){0}, 2, 2);
    rc_test_add_sheet(scene, (rc_vec3){0.5, 0.5, 0}, (rc_vec3){1, 0, 0}, (rc_vec3){0, 0, 2}, 1, 0);
    rc_light *lamp = rc_test_add_lamp(scene, (rc_vec3){0, 1.5, 0}, 1);
    lamp->casts = true;
    lamp->source_radius_m = source_radius_m;
    return scene;
}

START_TEST(traced_and_mapped_shadows_agree_outside_the_penumbra)
{
    rc_test_scene *scene = edge_scene(0.1); /* the penumbra reaches 5 cm each way */
    const rc_image mapped = rc_test_draw(scene).linear;
    scene->params.quality = RC_QUALITY_ULTRA;
    const rc_image traced = rc_test_draw(scene).linear;
    double worst = 0;
    for (int y = 0; y < 81; y++)
        for (int x = 0; x < 81; x++)
            worst = rc_max(worst, abs(x - 40) > 5
                                      ? fabsf(*rc_image_at(&traced, x, y) - *rc_image_at(&mapped, x, y))
                                      : 0);
    ck_assert_double_eq(rc_test_value_at(scene, &mapped, (rc_vec3){0.2, 0, 0}), 0);
    ck_assert_double_gt(rc_test_value_at(scene, &mapped, (rc_vec3){-0.2, 0, 0}), 0.1);
    ck_assert_double_le(worst, 1e-6);
}
END_TEST

/* The share of a unit disc that lies beyond a chord at this distance from its centre. */
static double segment(double distance)
{
    return distance >= 1 ? 0 : (acos(distance) - distance * sqrt(1 - distance * distance)) / RC_PI;
}

START_TEST(visibility_in_a_penumbra_is_the_uncovered_share_of_the_disc)
{
    const rc_test_scene *scene = edge_scene(0.2);
    for (int centimetres = -12; centimetres <= 8; centimetres += 4) {
        const rc_rect column = {40 - centimetres, 20, 41 - centimetres, 61};
        rc_visibility found;
        ASSERT_OK(rc_measure_visibility(&found, &column, 1, &scene->mesh, &scene->lighting, &err));
        ck_assert_uint_eq(found.pixels, 41);
        /* The disc faces each point, which tilts it by up to 9 degrees. */
        ck_assert_double_eq_tol(found.reaching[0], 1 - segment(-centimetres / 10.0), 0.02);
    }
}
END_TEST

/* The worst error in the occlusion of a floor before a wall, from 2 cm to past the radius of 30 cm. */
static double corner_error(rc_quality quality)
{
    rc_test_scene *scene = rc_test_scene_new(161, 4, 45);
    rc_test_add_floor(scene, (rc_vec3){0, 0, -2}, 4, 2);
    rc_test_add_sheet(scene, (rc_vec3){0, 2, 0}, (rc_vec3){-4, 0, 0}, (rc_vec3){0, 4, 0}, 2, 0);
    scene->lighting.ambient = 1;
    scene->lighting.environment.occlusion_radius_m = 0.3;
    scene->params.quality = quality;
    const rc_image picture = rc_test_draw(scene).linear;
    double worst = 0;
    for (int y = 83; y < 110; y++) {
        const rc_camera *camera = &scene->lighting.camera;
        const rc_vec3 ray = rc_ray_from_pixel(camera, (rc_vec2){80.5, y + 0.5});
        const double from_wall_m = -(camera->eye_m.z - camera->eye_m.y * ray.z / ray.y);
        worst = rc_max(worst, fabs(*rc_image_at(&picture, 80, y) - (1 - segment(from_wall_m / 0.3))));
    }
    return worst;
}

START_TEST(traced_occlusion_in_a_corner_is_analytic)
{
    ck_assert_double_le(corner_error(RC_QUALITY_ULTRA), 0.03); /* 128 directions, averaged over five rows */
}
END_TEST

START_TEST(gtao_in_a_corner_is_analytic)
{
    ck_assert_double_le(corner_error(RC_QUALITY_HIGH),
                        0.06); /* eight steps fall short of the highest point in reach */
}
END_TEST

/* A dark floor with a finish, a bright card standing on it, and a backdrop of 0.1. */
static rc_test_scene *mirror_scene(rc_quality quality, rc_finish finish)
{
    rc_test_scene *scene = rc_test_scene_new(161, 4, 20);
    rc_test_add_floor(scene, (rc_vec3){0}, 6, 3);
    rc_test_add_sheet(scene, (rc_vec3){0, 0.25, 0}, (rc_vec3){-0.6, 0, 0}, (rc_vec3){0, 0.5, 0}, 1, 1);
    scene->mesh.materials[0].albedo.r = 0.2;
    scene->lighting.ambient = 1;
    scene->lighting.environment = (rc_environment){.backdrop = {0.1, 0.1, 0.1},
                                                   .finishes = {finish},
                                                   .finish_count = 1,
                                                   .probes_m = {{0, 1, -0.5}},
                                                   .probe_count = 1};
    scene->params.quality = quality;
    return scene;
}

/* What the floor shows where it mirrors `image_m`, a point under it, if the reflection has this value. */
static double mirrored(const rc_test_scene *scene, rc_vec3 image_m, double reflectance, double value)
{
    const double cosine = rc_vec3_unit(rc_vec3_sub(scene->lighting.camera.eye_m, image_m)).y;
    const double fresnel = reflectance + (1 - reflectance) * pow(1 - cosine, 5);
    return (1 - fresnel) * 0.2 + fresnel * value;
}

START_TEST(a_mirror_floor_shows_the_mirror_image_times_fresnel)
{
    for (rc_quality quality = RC_QUALITY_HIGH; quality <= RC_QUALITY_ULTRA; quality++) {
        const rc_test_scene *scene = mirror_scene(quality, (rc_finish){"m0", .reflectance = 0.5});
        const rc_image picture = rc_test_draw(scene).linear;
        /* Two pixels inside and outside the edges of the card's image. */
        const rc_vec3 inside[] = {{0, -0.25, 0}, {0.28, -0.25, 0}, {-0.28, -0.47, 0}};
        for (size_t i = 0; i < RC_COUNT(inside); i++)
            ASSERT_CLOSE(rc_test_value_at(scene, &picture, inside[i]), mirrored(scene, inside[i], 0.5, 1),
                         0.005);
        const rc_vec3 outside[] = {{0, -0.53, 0}, {0.32, -0.25, 0}};
        for (size_t i = 0; i < RC_COUNT(outside); i++)
            ASSERT_CLOSE(rc_test_value_at(scene, &picture, outside[i]), mirrored(scene, outside[i], 0.5, 0.1),
                         0.005);
    }
}
END_TEST

START_TEST(roughness_blurs_a_reflection)
{
    const rc_vec3 beside = {0.33, -0.4, 0};
    rc_test_scene *smooth = mirror_scene(RC_QUALITY_HIGH, (rc_finish){"m0", .reflectance = 1});
    rc_test_scene *rough =
        mirror_scene(RC_QUALITY_HIGH, (rc_finish){"m0", .roughness = 0.3, .reflectance = 1});

    ASSERT_CLOSE(rc_test_shade_at(smooth, beside), 0.1, 1e-4);
    ck_assert_double_gt(rc_test_shade_at(rough, beside), 0.15);
}
END_TEST

START_TEST(environment_maps_reflect_from_enhanced_up_and_tags_do_not)
{
    /* From the probe, the direction of this reflection meets the card. */
    const rc_vec3 point = {0, 0, -0.8};
    const rc_finish marked = {"m0", .environment_map = true, .reflectance = 0.3},
                    tagged = {"m0", .reflectance = 0.3};
    rc_test_scene *scene = mirror_scene(RC_QUALITY_ENHANCED, marked);
    scene->lighting.environment.probes_m[0].y = 0.1;
    ASSERT_CLOSE(rc_test_shade_at(scene, point), mirrored(scene, point, 0.3, 1), 0.005);
    ASSERT_CLOSE(rc_test_shade_at(mirror_scene(RC_QUALITY_FAITHFUL, marked), point), 0.2, 1e-6);
    ASSERT_CLOSE(rc_test_shade_at(mirror_scene(RC_QUALITY_ENHANCED, tagged), point), 0.2, 1e-6);
}
END_TEST

RC_SUITE(ladder, faithful_pictures_keep_their_bytes, every_level_draws_from_one_read_only_lighting_frame,
         solos_add_up_at_every_level, traced_and_mapped_shadows_agree_outside_the_penumbra,
         visibility_in_a_penumbra_is_the_uncovered_share_of_the_disc,
         traced_occlusion_in_a_corner_is_analytic, gtao_in_a_corner_is_analytic,
         a_mirror_floor_shows_the_mirror_image_times_fresnel, roughness_blurs_a_reflection,
         environment_maps_reflect_from_enhanced_up_and_tags_do_not)
