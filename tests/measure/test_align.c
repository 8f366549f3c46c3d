#include "support/masks.h"
#include "support/support.h"

#include "base/random.h"
#include "formats/json/template_file.h"
#include "measure/align.h"

enum { EYE_RIGHT, EYE_LEFT, NOSE, MOUTH, CHIN, COUNT };

typedef struct {
    rc_landmark at[COUNT];
} face;

/* An adult's proportions in millimetres, seen from afar and turned to her left. */
static rc_vec2 seen(rc_vec3 mm, double turn_deg, const rc_affine *camera)
{
    const double turn = rc_rad_from_deg(turn_deg);
    return rc_affine_apply(camera, (rc_vec2){mm.x * cos(turn) + mm.z * sin(turn), mm.y});
}

static face face_at(double turn_deg, rc_affine camera)
{
    static const rc_vec3 mm[COUNT] = {{-31.5, 0, 0}, {31.5, 0, 0}, {0, 37, 33}, {0, 69, 17}, {0, 112, 11}};
    face f = {{{.name = "eye_right"},
               {.name = "eye_left"},
               {.name = "nose_tip"},
               {.name = "mouth"},
               {.name = "chin"}}};
    for (int i = 0; i < COUNT; i++)
        f.at[i].at = seen(mm[i], turn_deg, &camera);
    return f;
}

static rc_affine similarity(double scale, double roll_deg, double x, double y)
{
    const double c = scale * cos(rc_rad_from_deg(roll_deg)), s = scale * sin(rc_rad_from_deg(roll_deg));
    return (rc_affine){c, -s, x, s, c, y};
}

static const rc_affine identity = {.xx = 1, .yy = 1};
static rc_alignment found;

static rc_status align(face to, face from)
{
    return rc_align_landmarks(&found, &(rc_landmarks){to.at, COUNT}, &(rc_landmarks){from.at, COUNT}, &err);
}

static face swapped(face f, int a, int b)
{
    const rc_vec2 kept = f.at[a].at;
    f.at[a].at = f.at[b].at;
    f.at[b].at = kept;
    return f;
}

static void assert_at(rc_vec2 point, rc_vec2 expected, double tolerance)
{
    ck_assert_double_lt(hypot(point.x - expected.x, point.y - expected.y), tolerance);
}

static void assert_same_map(const rc_affine *map, const rc_affine *expected)
{
    for (int i = 0; i < 3; i++) {
        const rc_vec2 p = {100 * (i == 1), 100 * (i == 2)};
        assert_at(rc_affine_apply(map, p), rc_affine_apply(expected, p), 1e-9);
    }
}

START_TEST(planted_maps_are_recovered)
{
    const rc_affine similar = similarity(2.5, 7, 1500, 700), sheared = {2, 0.1, 40, -0.05, 2.2, 60};
    ASSERT_OK(align(face_at(0, similar), face_at(0, identity)));
    assert_same_map(&found.to_from, &similar);
    ASSERT_CLOSE(rc_affine_scale(&found.to_from), 2.5, 1e-12);
    ASSERT_OK(align(face_at(0, sheared), face_at(0, identity)));
    assert_same_map(&found.to_from, &sheared);
}
END_TEST

START_TEST(a_map_and_then_its_inverse_is_the_identity)
{
    const rc_affine map = {2, 0.3, 40, -0.5, 1.2, -60}, inverse = rc_affine_invert(&map);
    const rc_affine both = rc_affine_then(&map, &inverse);
    assert_same_map(&both, &identity);
}
END_TEST

START_TEST(slips_and_25_degrees_of_turn_are_tolerated)
{
    rc_random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        const double turn = rc_random_uniform(&random, -25, 25);
        face game = face_at(turn, similarity(4, 3, 900, 500));
        face studio = face_at(turn + (trial % 2 ? 25 : -25), similarity(1.2, 0, 400, 300));
        for (int i = 0; i < COUNT; i++) {
            studio.at[i].at.x += rc_random_uniform(&random, -3, 3);
            studio.at[i].at.y += rc_random_uniform(&random, -3, 3);
        }
        ASSERT_OK(align(studio, game));
    }
}
END_TEST

START_TEST(any_two_landmarks_exchanged_are_refused)
{
    const face f = face_at(10, identity);
    for (int a = 0; a < COUNT; a++)
        for (int b = 0; b < a; b++) {
            ASSERT_FAILS(align(swapped(f, a, b), f), "swapped");
            ASSERT_FAILS(align(f, swapped(f, a, b)), "swapped");
        }
}
END_TEST

START_TEST(eyes_swapped_in_both_frames_are_refused)
{
    const face f = swapped(face_at(0, identity), EYE_LEFT, EYE_RIGHT);
    ASSERT_FAILS(align(f, f), "V's own");
}
END_TEST

START_TEST(a_mirror_image_is_refused_whatever_the_names)
{
    face f = face_at(0, identity);
    strcpy(f.at[EYE_RIGHT].name, "a");
    strcpy(f.at[EYE_LEFT].name, "b");
    ASSERT_OK(align(f, f));
    ASSERT_FAILS(align(f, swapped(f, EYE_LEFT, EYE_RIGHT)), "mirrors");
}
END_TEST

START_TEST(too_few_and_collinear_landmarks_are_refused)
{
    face f = face_at(25, identity);
    const rc_landmarks all = {f.at, COUNT}, eyes = {f.at, 2}, midline = {f.at + NOSE, 3};
    ASSERT_FAILS(rc_align_landmarks(&found, &all, &eyes, &err), "at least 3");
    ASSERT_FAILS(rc_align_landmarks(&found, &all, &midline, &err), "collinear");
    ASSERT_FAILS(align(face_at(0, (rc_affine){0}), f), "collinear");
}
END_TEST

static rc_vec2 placed_centre(face f, size_t count, const char *template_name, const char *box)
{
    rc_arena arena = {0};
    rc_template model;
    rc_regions regions = {.game = {f.at, count}};
    ASSERT_OK(rc_template_load(&model, &arena, template_name, &err));
    ASSERT_OK(rc_template_place(&regions, &arena, &model, &err));
    rc_vec2 centre = {NAN, NAN};
    for (size_t i = 0; i < regions.box_count; i++)
        if (strcmp(regions.boxes[i].name, box) == 0)
            centre = rc_box_centre(regions.boxes[i].box);
    rc_arena_free(&arena);
    return centre;
}

START_TEST(template_boxes_stay_on_their_skin_as_the_head_turns_and_rolls)
{
    /* Within 3 mm. A template without depth would miss the philtrum by 10. */
    const rc_affine camera = similarity(3, -6, 800, 400);
    for (int turn = -45; turn <= 45; turn += 15) {
        const face f = face_at(turn, camera);
        assert_at(placed_centre(f, COUNT, "face", "forehead"), seen((rc_vec3){0, -42, 11}, turn, &camera),
                  3 * 3);
        assert_at(placed_centre(f, COUNT, "hair", "temple_right"),
                  seen((rc_vec3){-39, -39, -1}, turn, &camera), 3 * 3);
        assert_at(placed_centre(f, COUNT, "face", "philtrum_left"),
                  seen((rc_vec3){9.5, 55, 15}, turn, &camera), 3 * 3);
    }
}
END_TEST

START_TEST(a_template_refuses_exchanged_landmarks_at_any_turn)
{
    rc_arena arena = {0};
    rc_template model;
    ASSERT_OK(rc_template_load(&model, &arena, "face", &err));
    for (int turn = -45; turn <= 45; turn += 15)
        for (int a = 0; a < COUNT; a++)
            for (int b = 0; b < a; b++) {
                face f = swapped(face_at(turn, identity), a, b);
                rc_regions regions = {.game = {f.at, COUNT}};
                ck_assert_msg(rc_template_place(&regions, &arena, &model, &err) != RC_OK, "%d, %d at %d", a,
                              b, turn);
            }
    rc_arena_free(&arena);
}
END_TEST

START_TEST(a_template_passes_through_its_landmarks)
{
    rc_test_write("own.json", "{\"landmarks\": {\"eye_right\": [-0.5, 0, 0], \"eye_left\": [0.5, 0, 0], "
                              "\"nose_tip\": [0, 0.5, 0.5],"
                              "\"mouth\": [0, 1.2, 0.2]}, \"boxes\": {\"tip\": [0, 0.5, 0.5, 0.1, 0.1]}}");
    const face f = face_at(15, similarity(2, 4, 300, 200));
    assert_at(placed_centre(f, COUNT, "own.json", "tip"), f.at[NOSE].at, 1e-6);
    assert_at(placed_centre(f, 3, "own.json", "tip"), f.at[NOSE].at, 1e-6);
}
END_TEST

START_TEST(the_template_mask_leaves_out_eyes_brows_and_lips)
{
    static const rc_vec3 features[] = {{31.5, 0, 0},  {46, 0, -8}, {17, 1, 0},  {14, -17, 10}, {35, -25, 6},
                                       {52, -16, -8}, {24, 69, 5}, {0, 61, 20}, {0, 78, 18}};
    static const rc_vec3 skin[] = {{0, -42, 8}, {36, 40, -2}, {0, 20, 20}, {0, 95, 12}};
    const rc_affine camera = similarity(3, 5, 800, 400);
    rc_arena arena = {0};
    rc_template model;
    ASSERT_OK(rc_template_load(&model, &arena, "face", &err));
    for (int turn = -25; turn <= 25; turn += 25) {
        face f = face_at(turn, camera);
        rc_regions regions = {.game = {f.at, COUNT}};
        ASSERT_OK(rc_template_place(&regions, &arena, &model, &err));
        for (size_t i = 0; i < RC_COUNT(features); i++)
            ck_assert_msg(!rc_test_in_mask(&regions, seen(features[i], turn, &camera)), "%zu at %d", i, turn);
        for (size_t i = 0; i < RC_COUNT(skin); i++)
            ck_assert(rc_test_in_mask(&regions, seen(skin[i], turn, &camera)));
    }
    rc_arena_free(&arena);
}
END_TEST

START_TEST(mask_rows_agree_with_the_test_of_single_points)
{
    rc_random random = {7};
    for (int trial = 0; trial < 50; trial++) {
        rc_vec2 points[7];
        for (size_t i = 0; i < RC_COUNT(points); i++) /* on half pixels, so that edges pass through centres */
            points[i] = (rc_vec2){round(rc_random_uniform(&random, -20, 100)) / 2,
                                  round(rc_random_uniform(&random, -20, 100)) / 2};
        rc_box hole = rc_box_around(points[0], 11, 8);
        const rc_regions regions = {
            .mask = {points, RC_COUNT(points)}, .exclusions = &hole, .exclusion_count = 1};
        int differences = 0;
        for (int y = 0; y < 40; y++) {
            bool inside[35];
            rc_regions_mask_row(inside, &regions, y, 5, 40);
            for (int x = 5; x < 40; x++)
                differences += inside[x - 5] != rc_test_in_mask(&regions, (rc_vec2){x + 0.5, y + 0.5});
        }
        ck_assert_int_eq(differences, 0);
    }
}
END_TEST

RC_SUITE(align, planted_maps_are_recovered, a_map_and_then_its_inverse_is_the_identity,
         slips_and_25_degrees_of_turn_are_tolerated, any_two_landmarks_exchanged_are_refused,
         eyes_swapped_in_both_frames_are_refused, a_mirror_image_is_refused_whatever_the_names,
         too_few_and_collinear_landmarks_are_refused,
         template_boxes_stay_on_their_skin_as_the_head_turns_and_rolls,
         a_template_refuses_exchanged_landmarks_at_any_turn, a_template_passes_through_its_landmarks,
         the_template_mask_leaves_out_eyes_brows_and_lips, mask_rows_agree_with_the_test_of_single_points)
