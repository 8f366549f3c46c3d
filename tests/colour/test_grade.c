#include "support/grades.h"
#include "support/support.h"

#include "base/random.h"
#include "colour/grade.h"
#include "colour/grade_state.h"

static rc_srgb shown_grey(const rc_grade *grade, double grey)
{
    return rc_srgb_from_linear(grade, (rc_linear_rgb){grey, grey, grey});
}

static rc_lut_rgb identity(const void *context, rc_lut_rgb input)
{
    (void)context;
    return input;
}

START_TEST(logc3_matches_the_published_signals)
{
    /* ARRI puts black at code 95 and mid grey at code 400 of 1023. */
    ck_assert_double_eq_tol(rc_logc3_encode(0), 95 / 1023.0, 1e-4);
    ck_assert_double_eq_tol(rc_logc3_encode(0.18), 400 / 1023.0, 1e-5);
    for (int stop = -12; stop <= 5; stop++)
        ASSERT_CLOSE(rc_logc3_decode(rc_logc3_encode(exp2(stop))), exp2(stop), 1e-9);
}
END_TEST

START_TEST(oklab_matches_the_published_white_and_red)
{
    const rc_oklab white = rc_oklab_from_display((rc_display_rgb){1, 1, 1});
    ck_assert_double_lt(fabs(white.l - 1) + fabs(white.a) + fabs(white.b), 1e-6);
    const rc_oklab red = rc_oklab_from_display((rc_display_rgb){1, 0, 0});
    ck_assert_double_lt(fabs(red.l - 0.62796) + fabs(red.a - 0.22486) + fabs(red.b - 0.12585), 2e-5);
}
END_TEST

START_TEST(neutral_is_plain_srgb_at_its_nodes)
{
    const rc_grade *grade = rc_test_grade("neutral");
    for (int node = 3; node <= 17; node++) {
        const double grey = rc_logc3_decode(node / 31.0);
        ck_assert_double_eq_tol(shown_grey(grade, grey).g, rc_srgb_encode(grey), 1e-6);
    }
}
END_TEST

START_TEST(stand_ins_match_the_published_grey_axes_within_two_codes)
{
    static const double greys[7] = {0.05, 0.10, 0.18, 0.30, 0.50, 1, 2};
    // clang-format off
    static const struct { const char *name; double codes[7][3]; } published[] = {
        {"standin-vanilla", {{51, 49, 40}, {101, 89, 77}, {153, 137, 118}, {195, 180, 161}, {224, 215, 197}, {247, 239, 226}, {255, 255, 246}}},
        {"standin-nova", {{51, 52, 51}, {80, 80, 80}, {117, 116, 116}, {161, 157, 158}, {202, 198, 197}, {237, 237, 237}, {252, 252, 252}}},
        {"standin-preem", {{53, 53, 53}, {98, 98, 98}, {135, 135, 135}, {169, 169, 169}, {198, 198, 198}, {228, 228, 228}, {243, 243, 243}}},
    };
    // clang-format on
    for (size_t i = 0; i < RC_COUNT(published); i++) {
        const rc_grade *grade = rc_test_grade(published[i].name);
        for (int g = 0; g < 7; g++) {
            const double *code = published[i].codes[g];
            const rc_srgb expected = {code[0] / 255, code[1] / 255, code[2] / 255};
            ck_assert_double_lt(rc_test_codes_apart(shown_grey(grade, greys[g]), expected), 2);
        }
    }
}
END_TEST

START_TEST(the_vanilla_stand_in_has_the_toe_of_the_game_s_grade)
{
    static const double measured[][4] = {
        {0, 1.9, 0.4, 0},      {0.002, 5.3, 3.9, 0},   {0.004, 9, 8.3, 0},       {0.006, 12.3, 11.9, 0},
        {0.01, 16.4, 17, 1.5}, {0.015, 21, 22.1, 5.1}, {0.02, 24.8, 26.1, 12.0}, {0.03, 32.4, 33.5, 23.7}};
    const rc_grade *grade = rc_test_grade("standin-vanilla");
    for (size_t i = 0; i < RC_COUNT(measured); i++) {
        const double *row = measured[i];
        const rc_srgb expected = {row[1] / 255, row[2] / 255, row[3] / 255};
        ck_assert_double_lt(rc_test_codes_apart(shown_grey(grade, row[0]), expected),
                            1.5); /* nodes lie between the rows */
    }
}
END_TEST

START_TEST(stand_ins_mix_channels_keep_black_and_clip)
{
    for (const char *const *name = rc_test_grade_names + 1; *name; name++) {
        const rc_grade *grade = rc_test_grade(*name);
        ck_assert_double_gt(rc_srgb_from_linear(grade, (rc_linear_rgb){0, 1, 0}).r, 10 / 255.0);
        if (strcmp(*name, "standin-vanilla") != 0)
            ck_assert_double_lt(rc_test_codes_apart(shown_grey(grade, 0), (rc_srgb){0}), 0.05);
        ck_assert_double_lt(rc_test_codes_apart(shown_grey(grade, 10), (rc_srgb){1, 1, 1}), 1e-3);
    }
}
END_TEST

START_TEST(aces_follows_the_tone_mapping_of_three_js)
{
    /* From its formula, in doubles; the table's interpolation leaves a fraction of a code. */
    const rc_grade *grade = rc_test_grade("aces");
    ck_assert_double_lt(rc_test_codes_apart(rc_srgb_from_linear(grade, (rc_linear_rgb){0.18, 0.18, 0.18}),
                                            (rc_srgb){0.4990, 0.4990, 0.4990}),
                        0.5);
    ck_assert_double_lt(rc_test_codes_apart(rc_srgb_from_linear(grade, (rc_linear_rgb){0.6, 0.3, 0.2}),
                                            (rc_srgb){0.8170, 0.6538, 0.5544}),
                        0.5);
    ck_assert_double_lt(rc_test_codes_apart(rc_srgb_from_linear(grade, (rc_linear_rgb){0.03, 0.02, 0.015}),
                                            (rc_srgb){0.1175, 0.0811, 0.0605}),
                        0.5);
}
END_TEST

START_TEST(an_identity_with_equal_encodings_is_plain_srgb)
{
    for (rc_encoding encoding = 0; encoding < RC_ENCODING_UNSTATED; encoding++) {
        const rc_grade *grade = rc_test_baked_grade(2, identity, (rc_encodings){encoding, encoding});
        ck_assert_double_eq_tol(255 * shown_grey(grade, 0.18).b, 117.65, 0.01);
    }
}
END_TEST

/* Light of every kind, in runs with black between them, through the portable kernel and the widest. */
static void assert_pixels_match_the_reference(const rc_grade *grade)
{
    enum { COUNT = 3001 };
    static float linear[COUNT][3];
    rc_random random = {7};
    for (int i = 0; i < COUNT; i++)
        for (int c = 0; c < 3; c++)
            linear[i][c] = i / 200 % 3 == 0 ? 0 : (float)exp2(rc_random_uniform(&random, -12, 7));
    memcpy(linear[250], (float[]){NAN, 0.2F, -1, INFINITY, -INFINITY, 1e30F, -0.0F, 1e-40F, NAN},
           9 * sizeof(float));
    __typeof__(rc_grade_run_x4) *const kernels[] = {rc_grade_run_x4, RC_LANES_PICK(rc_grade_run)};
    for (size_t k = 0; k < RC_COUNT(kernels); k++) {
        uint8_t shown[COUNT + 1][3] = {[COUNT] = {99}};
        kernels[k]((uint8_t *)shown, grade, (float *)linear, COUNT, 0.5F);
        double worst = 0;
        for (int i = 0; i < COUNT; i++) {
            const rc_linear_rgb scene = {linear[i][0] / 2, linear[i][1] / 2, linear[i][2] / 2};
            const rc_srgb stored = {shown[i][0] / 255.0, shown[i][1] / 255.0, shown[i][2] / 255.0};
            worst = rc_max(worst, rc_test_codes_apart(stored, rc_srgb_from_linear(grade, scene)));
        }
        ck_assert_double_lt(worst, 0.502); /* rounding, and the last bits of a float */
        ck_assert_int_eq(shown[COUNT][0], 99);
    }
}

START_TEST(pixels_match_the_reference_for_the_built_in_grades)
{
    for (const char *const *name = rc_lut_built_in_names; *name; name++)
        assert_pixels_match_the_reference(rc_test_grade(*name));
}
END_TEST

START_TEST(pixels_match_the_reference_for_every_pair_of_encodings)
{
    for (rc_encoding in = 0; in < RC_ENCODING_UNSTATED; in++)
        for (rc_encoding out = 0; out < RC_ENCODING_UNSTATED; out++)
            assert_pixels_match_the_reference(rc_test_baked_grade(5, identity, (rc_encodings){in, out}));
}
END_TEST

START_TEST(pixels_match_the_reference_for_curves_alone)
{
    rc_test_write("a.cube",
                  "LUT_1D_SIZE 4\nDOMAIN_MAX 1 .9 .8\n-.01 -.01 0\n.1 .08 .05\n.8 .7 .6\n1.2 1 1\n");
    assert_pixels_match_the_reference(rc_test_grade("a.cube"));
}
END_TEST

START_TEST(a_grey_is_found_from_its_display_luminance)
{
    const rc_grade *grade = rc_test_grade("standin-vanilla");
    for (int stop = -9; stop <= 1; stop++) {
        const rc_display_rgb shown = rc_display_from_srgb(shown_grey(grade, exp2(stop)));
        ASSERT_CLOSE(rc_grey_from_display_luminance(grade, rc_luminance(shown.r, shown.g, shown.b)),
                     exp2(stop), 1e-6);
    }
    ck_assert_double_eq(rc_grey_from_display_luminance(grade, 0), 0);
    ASSERT_CLOSE(rc_grey_from_display_luminance(rc_test_grade("neutral"), 2), 1, 0.02);
}
END_TEST

RC_SUITE(grade, aces_follows_the_tone_mapping_of_three_js, logc3_matches_the_published_signals,
         oklab_matches_the_published_white_and_red, neutral_is_plain_srgb_at_its_nodes,
         stand_ins_match_the_published_grey_axes_within_two_codes,
         the_vanilla_stand_in_has_the_toe_of_the_game_s_grade, stand_ins_mix_channels_keep_black_and_clip,
         an_identity_with_equal_encodings_is_plain_srgb, pixels_match_the_reference_for_the_built_in_grades,
         pixels_match_the_reference_for_every_pair_of_encodings, pixels_match_the_reference_for_curves_alone,
         a_grey_is_found_from_its_display_luminance)
