/* The face's maps, on shapes that are given by a formula or by a mesh. */
#include "support/sessions.h"

#include "capture/face/depth.h"
#include "capture/face/from_mesh.h"
#include "capture/face/horizons.h"
#include "capture/face/mesh_landmarks.h"
#include "capture/face/photometry.h"
#include "capture/face/relight.h"
#include "capture/survey.h"
#include <rigcal/render.h>

enum { COLUMNS = 61, ROWS = 67 }; /* neither is a whole number of vectors */
static const rc_vec3 SLOT_M = {0, 1.62, 0};
static const double PITCH_M = 0.0017, RADIUS_M = 0.1;

static rc_arena arena;

/* A wall that faces the camera at the slot, with the eyes on it. */
static rc_face make_wall(rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT])
{
    rc_view view = rc_view_from_page(RC_PAGE_FACE, SLOT_M);
    view.target_m = SLOT_M;
    rc_camera camera = rc_camera_from_view(&view, COLUMNS, ROWS);
    camera.focal_px = view.distance_m / PITCH_M;
    rc_face face;
    ASSERT_OK(rc_face_create(&face, &arena, &camera, RC_FACE_LANDMARK_COUNT, &err));
    for (size_t i = 0; i < rc_face_points(&face); i++) {
        const rc_vec3 ray = rc_ray_from_pixel(&camera, rc_face_pixel(&face, i));
        rc_vec3_put(face.position_m, i,
                    rc_vec3_add(camera.eye_m, rc_vec3_scale(ray, view.distance_m / ray.z)));
        rc_vec3_put(face.normal, i, (rc_vec3){0, 0, -1});
        rc_vec3_put(face.albedo, i, (rc_vec3){0.3, 0.3, 0.3});
        face.present[i] = face.skin[i] = face.middle[i] = 1;
    }
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_vec3 mm = rc_standard_landmarks_mm[i];
        face.landmarks[i].position_m = rc_vec3_add(SLOT_M, (rc_vec3){mm.x / 1000, mm.y / 2000, 0});
        landmarks_px[i] = rc_pixel_from_point(&camera, face.landmarks[i].position_m);
    }
    rc_face_measure(&face);
    face.roughness = 0.5;
    return face;
}

/* A ball through the wall's eyes. */
static rc_face make_ball(void)
{
    rc_face face = make_wall((rc_vec2[RC_FACE_LANDMARK_COUNT]){0});
    const double eye_m = face.landmarks[RC_FACE_EYE_RIGHT].position_m.x;
    const rc_vec3 centre_m = {0, SLOT_M.y, sqrt(RADIUS_M * RADIUS_M - eye_m * eye_m)},
                  to_centre = rc_vec3_sub(centre_m, face.camera.eye_m);
    for (size_t i = 0; i < rc_face_points(&face); i++) {
        const rc_vec3 ray = rc_ray_from_pixel(&face.camera, rc_face_pixel(&face, i));
        const double along = rc_vec3_dot(ray, to_centre),
                     reach = along -
                             sqrt(along * along - rc_vec3_dot(to_centre, to_centre) + RADIUS_M * RADIUS_M);
        const rc_vec3 at = rc_vec3_add(face.camera.eye_m, rc_vec3_scale(ray, reach));
        rc_vec3_put(face.position_m, i, at);
        rc_vec3_put(face.normal, i, rc_vec3_unit(rc_vec3_sub(at, centre_m)));
        rc_vec3_put(face.albedo, i, (rc_vec3){0.4 + 0.04 * sin((double)i), 0.25, 0.18});
    }
    return face;
}

static double degrees_apart(const rc_face *a, const rc_face *b, size_t point)
{
    return rc_deg_from_rad(
        rc_vec3_length(rc_vec3_sub(rc_vec3_at(a->normal, point), rc_vec3_at(b->normal, point))));
}

START_TEST(a_balls_normals_give_its_depth)
{
    rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT];
    rc_face face = make_wall(landmarks_px);
    const rc_face ball = make_ball();
    memcpy(face.normal, ball.normal, sizeof face.normal);
    ASSERT_OK(rc_face_integrate(&face, landmarks_px, &err));
    double squares = 0;
    for (size_t i = 0; i < rc_face_points(&face); i++)
        squares += pow(face.position_m[2][i] - ball.position_m[2][i], 2);
    ck_assert_double_lt(sqrt(squares / (COLUMNS * ROWS)), 0.0002); /* of a relief of 36 mm */
}
END_TEST

START_TEST(a_step_hides_the_sky_by_its_height_over_its_distance)
{
    enum { EDGE = 40, ROW = 30 * COLUMNS };
    const double height_m = 0.02;
    rc_face face = make_wall((rc_vec2[RC_FACE_LANDMARK_COUNT]){0});
    for (size_t i = 0; i < rc_face_points(&face); i++)
        face.position_m[2][i] -= i % COLUMNS >= EDGE ? (float)height_m : 0;
    ASSERT_OK(rc_face_find_horizons(&face, &err));
    const rc_horizon toward = rc_face_horizon(&face, face.camera.right),
                     away = rc_face_horizon(&face, rc_vec3_scale(face.camera.right, -1));
    for (size_t apart = 4; apart <= 20; apart++) {
        const size_t i = ROW + EDGE - apart;
        const double exact = atan(height_m / ((double)apart * PITCH_M)),
                     found =
                         asinf(toward.weights[0] * toward.maps[0][i] + toward.weights[1] * toward.maps[1][i]);
        /* It is sampled at distances up to a third apart, so it may be that much too far, and never nearer.
         */
        ck_assert(found < exact + 0.02 && tan(found) > tan(exact) / 1.45);
        ck_assert_double_le(away.weights[0] * away.maps[0][i] + away.weights[1] * away.maps[1][i], 0);
        ck_assert(face.openness[i] > 0.5 && face.openness[i] < face.openness[i - 3]);
    }
    ck_assert_double_eq(face.openness[ROW + EDGE + 5], 1);
}
END_TEST

START_TEST(a_ball_is_open_everywhere)
{
    rc_face ball = make_ball();
    ASSERT_OK(rc_face_find_horizons(&ball, &err));
    for (size_t i = 0; i < rc_face_points(&ball); i++)
        ck_assert_double_gt(ball.openness[i], 0.999);
}
END_TEST

/* Of the female rig at no yaw, with no shadows. */
static const rc_face_lighting *light_rig(const rc_face *face)
{
    static rc_rig rig;
    static rc_face_lighting lighting;
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    rc_face_lighting_at(&lighting, &rig, NULL, 0, face->camera.eye_m);
    for (size_t l = 0; l < rig.light_count; l++)
        lighting.lighting.lights[l].casts = false;
    return &lighting;
}

START_TEST(relighting_follows_lamberts_law_at_every_width)
{
    const rc_face ball = make_ball();
    const rc_face_lighting *lighting = light_rig(&ball);
    const rc_light *key = lighting->lighting.lights;
    rc_relit wide, narrow;
    ASSERT_OK(rc_relit_create(&wide, &arena, &ball, &err));
    ASSERT_OK(rc_relit_create(&narrow, &arena, &ball, &err));
    rc_relight(&wide, &ball, lighting, rc_light_bit(0), rc_face_span(&ball, 1));
    rc_relight_x4(&narrow, &ball, lighting, rc_light_bit(0), rc_face_span(&ball, 1));
    for (size_t i = 0; i < rc_face_points(&ball); i += 7) {
        const rc_vec3 at = rc_vec3_at(ball.position_m, i);
        const double lambert =
            key->colour.g * rc_light_illuminance(key, at) / RC_PI *
            rc_max(rc_vec3_dot(rc_vec3_at(ball.normal, i), rc_vec3_unit(rc_vec3_sub(key->position_m, at))),
                   0);
        /* The surface mirrors 4 % or so, which does not enter it. */
        ck_assert_double_eq_tol(wide.diffuse[1][i], lambert, 0.05 * lambert + 1e-5);
        ck_assert_double_eq_tol(narrow.diffuse[1][i], wide.diffuse[1][i], 1e-4 * lambert + 1e-5);
        ck_assert_double_eq_tol(narrow.gloss[1][i], wide.gloss[1][i], 1e-4 * lambert + 1e-5);
    }
}
END_TEST

START_TEST(solos_of_a_ball_give_its_normals_and_albedos_at_every_width)
{
    const rc_face ball = make_ball();
    const rc_face_lighting *lighting = light_rig(&ball);
    static rc_plane solos[RC_MAX_LIGHTS];
    rc_exposure exposures[RC_MAX_LIGHTS];
    rc_relit relit;
    ASSERT_OK(rc_relit_create(&relit, &arena, &ball, &err));
    for (size_t l = 0; l < lighting->lighting.light_count; l++) {
        ASSERT_OK(rc_plane_create(&solos[l], &arena, (rc_grid){{0, 0, COLUMNS, ROWS}, 1}, &err));
        rc_relight(&relit, &ball, lighting, rc_light_bit(l), rc_face_span(&ball, 1));
        for (size_t i = 0; i < 3 * rc_face_points(&ball); i++)
            solos[l].light[i % 3][i / 3] = rc_relit_channel(&relit, &ball, i / 3, (int)(i % 3));
        exposures[l] = (rc_exposure){&solos[l], lighting, rc_light_bit(l), 1, 0.0007F};
    }
    const rc_photometry problem = {exposures, lighting->lighting.light_count, .steps = 10,
                                   .span = rc_face_span(&ball, 1)};
    for (int narrow = 0; narrow < 2; narrow++) {
        rc_face face = make_wall((rc_vec2[RC_FACE_LANDMARK_COUNT]){0});
        memcpy(face.position_m, ball.position_m, sizeof face.position_m);
        rc_photometry_result result;
        (narrow ? rc_photometry_solve_x4 : RC_LANES_PICK(rc_photometry_solve))(&result, &face, &problem);
        size_t right = 0;
        for (size_t i = 0; i < rc_face_points(&face); i++)
            right += degrees_apart(&face, &ball, i) < 0.5 &&
                     fabsf(face.albedo[0][i] / ball.albedo[0][i] - 1) < 0.01;
        ck_assert_uint_gt(right, COLUMNS * ROWS * 95 / 100);
        ASSERT_CLOSE(result.seen[0], result.expected[0], 0.002);
    }
}
END_TEST

/* Against the mesh that the solos were drawn from. */
static void assert_recovers_the_head(const char *options)
{
    rc_test_synth(options);
    rc_session *session;
    rc_survey survey;
    rc_mesh mesh;
    ASSERT_OK(rc_session_open(&session, "s", &(rc_session_params){0}, &err));
    ASSERT_OK(rc_survey_session(&survey, session, &(rc_survey_params)RC_SURVEY_DEFAULTS, &err));
    ASSERT_OK(rc_mesh_load(&mesh, "s/head.obj", &err));
    const rc_face *found = &survey.sources->face;
    rc_face drawn;
    ASSERT_OK(rc_face_create(&drawn, &arena, &found->camera, RC_FACE_LANDMARK_COUNT, &err));
    ck_assert(rc_mesh_face_landmarks(drawn.landmarks, &mesh));
    rc_face_measure(&drawn);
    ASSERT_OK(rc_face_draw_mesh(&drawn, &mesh, &err));
    float *degrees, *depths_mm, *albedos;
    float **maps[] = {&degrees, &depths_mm, &albedos};
    for (size_t i = 0; i < RC_COUNT(maps); i++)
        ASSERT_OK(rc_maps_create(maps[i], 1, &arena, found->count, &err));
    for (size_t i = 0; i < rc_face_points(found); i++) {
        degrees[i] = (float)degrees_apart(found, &drawn, i);
        depths_mm[i] = 1000 * (found->position_m[2][i] - drawn.position_m[2][i]);
        albedos[i] = found->albedo[0][i] / (drawn.albedo[0][i] + 1e-6F);
    }
    /* The average head, which stands in when there are no solos, is 6.6° and 2.2 mm from a stranger's. */
    ck_assert_double_lt(rc_face_typical(found, degrees, found->skin).median, 6.6 / 3);
    ck_assert_double_lt(rc_face_typical(found, depths_mm, found->skin).spread, 2.2);
    ASSERT_CLOSE(rc_face_typical(found, albedos, found->skin).median, 1, 0.04);
    ck_assert_double_eq_tol(survey.sources->findings.lean_deg, 0, 2);
    rc_arena_free(&mesh.arena);
    rc_survey_free(&survey);
    rc_session_free(session);
}

START_TEST(the_studios_solos_give_the_heads_shape_and_albedo)
{
    assert_recovers_the_head("--seed 201 --captures 1 --yaws -30 --write-mesh");
}
END_TEST

START_TEST(so_they_do_on_dark_skin_through_a_toe)
{
    assert_recovers_the_head(
        "--seed 202 --captures 1 --yaws -30 --write-mesh --skin 0.9 --lut standin-vanilla");
}
END_TEST

START_TEST(a_mesh_without_landmarks_gets_them_from_its_face)
{
    rc_rig rig;
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const rc_head_params params = rc_head_plain(seed);
        rc_mesh mesh;
        rc_mesh_landmark own[RC_FACE_LANDMARK_COUNT], found[RC_FACE_LANDMARK_COUNT];
        ASSERT_OK(rc_head_build_from(&mesh, &params, rig.head_slot_m, &err));
        ck_assert(rc_mesh_face_landmarks(own, &mesh));
        mesh.landmark_count = 0;
        ASSERT_OK(rc_mesh_find_face(&mesh, &rig, &err));
        ck_assert(rc_mesh_face_landmarks(found, &mesh));
        /* The fit takes a landmark to be good to 2.5 mm along each of three axes. */
        for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
            ck_assert_double_lt(rc_vec3_length(rc_vec3_sub(found[i].position_m, own[i].position_m)), 0.007);
        rc_arena_free(&mesh.arena);
    }
}
END_TEST

START_TEST(a_spans_parts_hold_each_of_its_points_once)
{
    for (size_t runs = 0; runs < 40; runs += 3)
        for (size_t step = 1; step < 6; step += 2) {
            const rc_span span = {2 * RC_MAX_LANE_COUNT, (2 + runs) * RC_MAX_LANE_COUNT, step};
            for (size_t point = 0; point < span.end + RC_MAX_LANE_COUNT; point += 7) {
                int held = 0;
                for (size_t part = 0; part < 8; part++)
                    held += rc_span_holds(rc_span_part(span, part, 8), point);
                ck_assert_int_eq(held, rc_span_holds(span, point));
            }
        }
}
END_TEST

START_TEST(a_sample_reaches_across_a_face_of_any_width)
{
    enum { HEIGHT = 120, BAND = 20 };
    static float everywhere[150 * HEIGHT];
    for (size_t i = 0; i < RC_COUNT(everywhere); i++)
        everywhere[i] = 1;
    for (size_t width = 70; width < 150; width++)
        for (size_t step = 5; step <= 13; step += 2) {
            const rc_face face = {{.width = (int)width, .height = HEIGHT}, width * HEIGHT, .pitch_mm = 1};
            const rc_span span = rc_face_span_of(&face, everywhere, 0, step);
            size_t taken[150 / BAND + 1] = {0};
            for (size_t i = 0; i < face.count; i++)
                taken[i % width / BAND] += rc_span_holds(span, i);
            /* Each band of columns has at least a third of an even share. */
            for (size_t band = 0; band < width / BAND; band++)
                ck_assert_uint_gt(3 * step * taken[band], BAND * HEIGHT);
        }
}
END_TEST

RC_SUITE(face, a_balls_normals_give_its_depth, a_step_hides_the_sky_by_its_height_over_its_distance,
         a_ball_is_open_everywhere, relighting_follows_lamberts_law_at_every_width,
         solos_of_a_ball_give_its_normals_and_albedos_at_every_width,
         the_studios_solos_give_the_heads_shape_and_albedo, so_they_do_on_dark_skin_through_a_toe,
         a_mesh_without_landmarks_gets_them_from_its_face, a_spans_parts_hold_each_of_its_points_once,
         a_sample_reaches_across_a_face_of_any_width)
