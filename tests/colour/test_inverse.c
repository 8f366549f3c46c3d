#include "support/grades.h"
#include "support/support.h"

#include "base/random.h"
#include "colour/grade_state.h"

static const rc_encodings game = RC_ENCODINGS_UNSTATED;

static rc_srgb codes(double r, double g, double b)
{
    return (rc_srgb){r / 255, g / 255, b / 255};
}

/* What a screenshot holds of this light. */
static rc_srgb stored(const rc_grade *grade, rc_linear_rgb scene)
{
    const rc_srgb shown = rc_srgb_from_linear(grade, scene);
    return codes(round(255 * shown.r), round(255 * shown.g), round(255 * shown.b));
}

static uint8_t *random_bytes(size_t count, unsigned below)
{
    static uint8_t bytes[3 << 18];
    rc_random random = {count};
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(rc_random_bits(&random) % below);
    return bytes;
}

/* Returns the share of a seeded sample that is unflagged. */
static double assert_round_trips(const rc_grade *grade, unsigned below)
{
    enum { COUNT = 20000 };
    static float linear[3 * COUNT];
    uint8_t flags[COUNT];
    const uint8_t *colours = random_bytes((size_t)3 * COUNT, below);
    rc_invert_pixels(linear, flags, grade, colours, RC_SAMPLE_U8, COUNT);
    double worst = 0, unflagged = 0;
    bool sane = true;
    for (size_t i = 0; i < COUNT; i++) {
        const rc_linear_rgb scene = {linear[3 * i], linear[3 * i + 1], linear[3 * i + 2]};
        sane &= scene.r >= 0 && scene.g >= 0 && scene.b >= 0 && isfinite(scene.r + scene.g + scene.b);
        if (flags[i])
            continue;
        unflagged++;
        worst =
            rc_max(worst, rc_test_codes_apart(rc_srgb_from_linear(grade, scene),
                                              codes(colours[3 * i], colours[3 * i + 1], colours[3 * i + 2])));
    }
    ck_assert(sane);
    ck_assert_double_lt(worst, 0.05);
    return unflagged / COUNT;
}

START_TEST(unflagged_colours_come_back_within_a_twentieth_of_a_code)
{
    for (const char *const *name = rc_lut_built_in_names; *name; name++) {
        const rc_grade *grade = rc_test_grade(*name);
        ck_assert_double_gt(assert_round_trips(grade, 256), 0.5);
        ck_assert_double_gt(assert_round_trips(grade, 24), 0.5); /* dark colours alone */
    }
}
END_TEST

static rc_lut_rgb noise(const void *context, rc_lut_rgb input)
{
    (void)context;
    static rc_random random;
    for (int c = 0; c < 3; c++)
        input.rgb[c] += rc_random_uniform(&random, -0.2, 0.2);
    return input;
}

START_TEST(a_folded_table_in_any_encoding_gives_no_wrong_answer)
{
    for (rc_encoding in = 0; in < RC_ENCODING_UNSTATED; in++)
        for (rc_encoding out = 0; out < RC_ENCODING_UNSTATED; out++)
            ck_assert_double_gt(
                assert_round_trips(rc_test_baked_grade(5, noise, (rc_encodings){in, out}), 256), 0.05);
}
END_TEST

START_TEST(curves_are_inverted_alone_and_before_a_cube)
{
    static const char curve[] = "-.02 -.02 -.02\n.1 .08 .05\n.8 .7 .6\n1.2 1 1\n";
    rc_test_output("printf 'LUT_1D_SIZE 4\n%s' >alone.cube", curve);
    ck_assert_double_gt(assert_round_trips(rc_test_grade("alone.cube"), 256), 0.7);
    rc_test_output("printf 'LUT_1D_SIZE 4\nLUT_3D_SIZE 2\n%s0 0 0\n.9 .1 0\n.1 .9 .1\n1 1 .1\n0 0 .9\n.9 .1 "
                   ".9\n.1 .9 1\n1 1 1\n' >both.cube",
                   curve);
    ck_assert_double_gt(assert_round_trips(rc_test_grade("both.cube"), 256), 0.3);
}
END_TEST

START_TEST(skin_light_is_recovered_and_never_flagged)
{
    for (const char *const *name = rc_test_grade_names; *name; name++) {
        const rc_grade *grade = rc_test_grade(*name);
        rc_random random = {3};
        for (int i = 0; i < 500; i++) {
            const double red = exp2(rc_random_uniform(&random, -7, -0.1));
            const rc_linear_rgb skin = {red, red * rc_random_uniform(&random, 0.5, 1),
                                        red * rc_random_uniform(&random, 0.35, 1)};
            const rc_srgb shown = rc_srgb_from_linear(grade, skin);
            if (255 * shown.b < 3)
                continue; /* on a toe */
            const rc_inverse found = rc_linear_from_srgb(grade, shown);
            ck_assert_uint_eq(found.flags, 0);
            ASSERT_CLOSE(found.scene.r, skin.r, 2e-3); /* the solver stops at 0.002 of a code */
            ASSERT_CLOSE(found.scene.b, skin.b, 2e-3);
        }
        ck_assert_uint_eq(rc_linear_from_srgb(grade, codes(22, 15, 14)).flags, 0); /* a nose shadow */
    }
}
END_TEST

START_TEST(black_is_exactly_zero_and_clipped)
{
    for (const char *const *name = rc_lut_built_in_names; *name; name++) {
        const rc_inverse found = rc_linear_from_srgb(rc_test_grade(*name), codes(0, 0, 0));
        ck_assert(found.scene.r == 0 && found.scene.g == 0 && found.scene.b == 0);
        const bool lifts_black = strcmp(*name, "standin-vanilla") == 0; /* no light shows as 2, 0, 0 */
        ck_assert_uint_eq(found.flags, RC_INVERSE_CLIPPED_LOW | (lifts_black ? RC_INVERSE_UNREACHABLE : 0));
    }
}
END_TEST

/* Raises saturation and crushes the darkest light to black, as film-like grades do. */
static rc_lut_rgb punchy(const void *context, rc_lut_rgb input)
{
    (void)context;
    const double grey = (input.rgb[0] + input.rgb[1] + input.rgb[2]) / 3;
    for (int c = 0; c < 3; c++)
        input.rgb[c] = rc_clamp(rc_logc3_decode(grey + 1.3 * (input.rgb[c] - grey)) - 0.002, 0, 1);
    return input;
}

START_TEST(a_zero_channel_gets_no_light_and_the_others_are_reproduced)
{
    const rc_grade *grade = rc_test_baked_grade(33, punchy, game);
    for (int red = 1; red < 60; red += 3)
        for (int green = 0; green <= red; green += 2) {
            const rc_inverse found = rc_linear_from_srgb(grade, codes(red, green, 0));
            ck_assert_uint_eq(found.flags, RC_INVERSE_CLIPPED_LOW);
            ck_assert_double_eq(found.scene.b, 0);
            const rc_srgb again = rc_srgb_from_linear(grade, found.scene);
            ck_assert_double_lt(rc_test_codes_apart(again, codes(red, green, 0)), 0.05);
        }
}
END_TEST

START_TEST(white_is_clipped_and_the_darkest_light_that_shows_it)
{
    const rc_grade *grade = rc_test_grade("standin-nova");
    const rc_inverse found = rc_linear_from_srgb(grade, codes(255, 255, 255));
    ck_assert_uint_eq(found.flags, RC_INVERSE_CLIPPED_HIGH);
    ck_assert_double_lt(rc_test_codes_apart(rc_srgb_from_linear(grade, found.scene), codes(255, 255, 255)),
                        0.05);
    const rc_linear_rgb darker = {0.9 * found.scene.r, 0.9 * found.scene.g, 0.9 * found.scene.b};
    ck_assert_double_gt(rc_test_codes_apart(rc_srgb_from_linear(grade, darker), codes(255, 255, 255)), 0.05);
}
END_TEST

START_TEST(an_unreachable_colour_gets_the_nearest_that_the_grade_shows)
{
    const rc_grade *grade = rc_test_grade("standin-vanilla");
    const rc_srgb wanted = codes(10, 215, 10); /* the green that gives 215 spills more than this */
    const rc_inverse found = rc_linear_from_srgb(grade, wanted);
    ck_assert_uint_eq(found.flags, RC_INVERSE_UNREACHABLE);
    double nearest = INFINITY;
    for (int step = 0; step < 400; step++) {
        const rc_linear_rgb green = {0, exp2(step / 50.0 - 6), step % 2 * 0.002};
        nearest = rc_min(nearest, rc_test_codes_apart(rc_srgb_from_linear(grade, green), wanted));
    }
    ck_assert_double_gt(nearest, 1);
    /* The solver lowers the sum of squares, whose best is within root 3 of the best worst channel. */
    ck_assert_double_lt(rc_test_codes_apart(rc_srgb_from_linear(grade, found.scene), wanted),
                        sqrt(3) * nearest);
}
END_TEST

/* Light from 0.2 to 0.45 all shows alike, between two codes, and nothing shows above 0.9. */
static rc_lut_rgb plateau(const void *context, rc_lut_rgb input)
{
    (void)context;
    for (int c = 0; c < 3; c++) {
        const double light = rc_logc3_decode(input.rgb[c]);
        input.rgb[c] = rc_min(0.9, rc_min(light, 0.2) + rc_max(light - 0.45, 0));
    }
    return input;
}

START_TEST(light_on_a_plateau_is_flagged_after_rounding)
{
    const rc_grade *grade = rc_test_baked_grade(64, plateau, game);
    const rc_linear_rgb on[] = {
        {0.3, 0.3, 0.3}, {0.3, 0.1, 0.05}, {0.7, 0.1, 0.35}, {5, 5, 5}, {0.1, 9, 0.1}};
    for (size_t i = 0; i < RC_COUNT(on); i++)
        ck_assert_uint_eq(rc_linear_from_srgb(grade, stored(grade, on[i])).flags, RC_INVERSE_FLAT);
}
END_TEST

START_TEST(light_beside_a_plateau_is_measured)
{
    const rc_grade *grade = rc_test_baked_grade(64, plateau, game);
    const rc_linear_rgb beside[] = {{0.15, 0.15, 0.15}, {0.55, 0.15, 0.05}, {0.8, 0.6, 0.55}};
    for (size_t i = 0; i < RC_COUNT(beside); i++) {
        const rc_inverse found = rc_linear_from_srgb(grade, stored(grade, beside[i]));
        ck_assert_uint_eq(found.flags, 0);
        ASSERT_CLOSE(found.scene.r, beside[i].r, 0.02); /* half a code */
    }
}
END_TEST

START_TEST(a_colour_that_the_grade_shows_twice_is_flagged)
{
    /* Outputs from 0.2 to 0.4, which are codes 124 to 170, are passed three times. */
    rc_test_write("fold.cube",
                  "LUT_1D_SIZE 7\n-.1 -.1 -.1\n.08 .08 .08\n.4 .4 .4\n.2 .2 .2\n.9 .9 .9\n1 1 1\n1 1 1\n");
    rc_test_output("rigcal lut convert fold.cube --size 7 -o fold.bin");
    for (int i = 0; i < 2; i++) {
        const rc_grade *grade = rc_test_grade(i ? "fold.cube" : "fold.bin");
        ck_assert_uint_eq(rc_linear_from_srgb(grade, codes(150, 100, 90)).flags, RC_INVERSE_FLAT);
        ck_assert_uint_eq(rc_linear_from_srgb(grade, codes(190, 100, 90)).flags, 0);
    }
}
END_TEST

START_TEST(results_do_not_depend_on_order_threads_or_depth)
{
    /* More colours than the memo holds, so that both kept and unkept ones are met. */
    enum { COUNT = 1 << 16, ROW = 128 };
    const uint8_t *colours = random_bytes((size_t)3 * COUNT, 256);
    static uint16_t deep[3 * COUNT];
    static float expected[3 * COUNT], linear[3 * COUNT];
    static uint8_t expected_flags[COUNT], flags[COUNT];
    for (size_t i = 0; i < RC_COUNT(deep); i++)
        deep[i] = colours[i] * 257;
    const rc_grade *grade = rc_test_grade("standin-preem");
    rc_invert_pixels(expected, expected_flags, grade, deep, RC_SAMPLE_U16, COUNT);
    for (int pass = 0; pass < 2; pass++) {
#pragma omp parallel for num_threads(3) schedule(static, 1)
        for (size_t row = 0; row < COUNT / ROW; row++) {
            const size_t first = COUNT - (row + 1) * ROW;
            rc_invert_pixels(linear + 3 * first, flags + first, grade, colours + 3 * first, RC_SAMPLE_U8,
                             ROW);
        }
        ck_assert_mem_eq(linear, expected, sizeof linear);
        ck_assert_mem_eq(flags, expected_flags, sizeof flags);
    }
}
END_TEST

START_TEST(the_portable_solver_agrees_with_the_widest)
{
    const rc_grade *grade = rc_test_grade("standin-vanilla");
    enum { COUNT = 223 };
    rc_inverse_batch batch = {.count = COUNT};
    for (int i = 0; i < COUNT; i++)
        for (int c = 0; c < 3; c++)
            batch.code[c][i] = (float)(i * (16 - 3 * c)) / 16;
    float portable[COUNT][3], widest[COUNT][3];
    uint8_t portable_flags[COUNT], widest_flags[COUNT];
    rc_invert_colours_x4(portable, portable_flags, grade, &batch);
    RC_LANES_PICK(rc_invert_colours)(widest, widest_flags, grade, &batch);
    ck_assert_mem_eq(portable_flags, widest_flags, COUNT);
    for (int i = 0; i < COUNT; i++)
        ck_assert_float_eq_tol(portable[i][0], widest[i][0], 1e-4);
}
END_TEST

/* Blue does not show below 0.25, but takes away from green there, as in the game's grade. */
static rc_lut_rgb hidden_blue(const void *context, rc_lut_rgb input)
{
    (void)context;
    const double *light = input.rgb;
    return (rc_lut_rgb){{light[0], light[1] + 0.1 * (light[0] - light[2]), rc_max(light[2] - 0.25, 0)}};
}

START_TEST(a_channel_at_zero_holds_light_when_the_others_need_it)
{
    const rc_grade *grade =
        rc_test_baked_grade(5, hidden_blue, (rc_encodings){RC_ENCODING_LINEAR, RC_ENCODING_LINEAR});
    const rc_srgb shown = rc_srgb_from_linear(grade, (rc_linear_rgb){0.5, 0, 0.2});
    const rc_inverse found = rc_linear_from_srgb(grade, shown);
    ck_assert_uint_eq(found.flags, RC_INVERSE_CLIPPED_LOW);
    ck_assert_double_eq_tol(found.scene.b, 0.2, 1e-3);
    ck_assert_double_lt(rc_test_codes_apart(rc_srgb_from_linear(grade, found.scene), shown), 0.05);
}
END_TEST

START_TEST(runs_of_one_colour_and_rows_of_any_length_give_each_pixel_its_own_light)
{
    enum { COUNT = 5000 };
    static uint8_t colours[COUNT][3], flags[COUNT + 1];
    static float linear[COUNT + 1][3];
    for (int i = 0; i < COUNT; i++)
        for (int c = 0; c < 3; c++)
            colours[i][c] = (uint8_t)(i < 3000 ? 90 - 20 * c : i / 150 % 2 * (i / 40 - 10 * c));
    const rc_grade *grade = rc_test_grade("standin-nova");
    const size_t counts[] = {COUNT, 1, 63, 64, 65, 128, COUNT};
    for (size_t k = 0; k < RC_COUNT(counts); k++) {
        const size_t count = counts[k];
        linear[count][0] = flags[count] = 99;
        rc_invert_pixels(linear[0], flags, grade, colours, RC_SAMPLE_U8, count);
        ck_assert(linear[count][0] == 99 && flags[count] == 99);
        bool same = true;
        for (size_t i = 0; i < count; i++) {
            const rc_inverse alone =
                rc_linear_from_srgb(grade, codes(colours[i][0], colours[i][1], colours[i][2]));
            same &= linear[i][0] == alone.scene.r && linear[i][2] == alone.scene.b && flags[i] == alone.flags;
        }
        ck_assert(same);
    }
}
END_TEST

RC_SUITE(inverse, unflagged_colours_come_back_within_a_twentieth_of_a_code,
         a_folded_table_in_any_encoding_gives_no_wrong_answer, curves_are_inverted_alone_and_before_a_cube,
         skin_light_is_recovered_and_never_flagged, black_is_exactly_zero_and_clipped,
         a_zero_channel_gets_no_light_and_the_others_are_reproduced,
         white_is_clipped_and_the_darkest_light_that_shows_it,
         an_unreachable_colour_gets_the_nearest_that_the_grade_shows,
         light_on_a_plateau_is_flagged_after_rounding, light_beside_a_plateau_is_measured,
         a_colour_that_the_grade_shows_twice_is_flagged, results_do_not_depend_on_order_threads_or_depth,
         the_portable_solver_agrees_with_the_widest, a_channel_at_zero_holds_light_when_the_others_need_it,
         runs_of_one_colour_and_rows_of_any_length_give_each_pixel_its_own_light)
