#include "support/grades.h"
#include "support/support.h"

#include "base/random.h"
#include "colour/grade.h"
#include "colour/range.h"

static rc_scene_range range_at(const rc_grade *grade, float r, float g, float b)
{
    return rc_range_from_scene(grade, (const float[]){r, g, b});
}

/* Linear to linear, with a node every 0.05: nothing shows below 0.1, 0.3 to 0.5 shows alike, and the slope is
 * 2 elsewhere, so that white is reached at 0.8. */
static rc_lut_rgb stepped(const void *context, rc_lut_rgb input)
{
    (void)context;
    for (int c = 0; c < 3; c++)
        input.rgb[c] = 2 * (rc_clamp(input.rgb[c], 0.1, 0.3) - 0.1 + rc_max(input.rgb[c] - 0.5, 0));
    return input;
}

/* How much light changes that grade's code by a half. */
static double half_code(double display)
{
    return (rc_srgb_decode(rc_srgb_encode(display) + 0.5 / 255) - display) / 2;
}

static void assert_stepped_ranges(const rc_grade *grade)
{
    const double close = 2e-5; /* the sRGB curve is taken as straight over half a code */
    const rc_scene_range range = range_at(grade, 0, 0.2F, 0.3F);
    ck_assert_float_eq(range.low[0], 0);
    ck_assert_double_eq_tol(range.high[0], 0.1 + half_code(0), close);
    ck_assert_double_eq_tol(range.low[1], 0.2 - half_code(0.2), close);
    ck_assert_double_eq_tol(range.high[1], 0.2 + half_code(0.2), close);
    ck_assert_double_eq_tol(range.low[2], 0.3 - half_code(0.4), close);
    ck_assert_double_eq_tol(range.high[2], 0.5 + half_code(0.4), close);

    const rc_scene_range bright = range_at(grade, 0.8F, 0.45F, 0.05F);
    ck_assert_double_eq_tol(bright.low[0], 0.8 - half_code(1), close);
    ck_assert(isinf(bright.high[0]));
    ck_assert_double_eq_tol(bright.low[1], range.low[2], close);
    ck_assert_float_eq(bright.low[2], 0);
    ck_assert_double_eq_tol(bright.high[2], range.high[0], close);
}

START_TEST(a_cube_gives_its_toe_its_step_its_flat_spot_and_its_clipping)
{
    assert_stepped_ranges(
        rc_test_baked_grade(21, stepped, (rc_encodings){RC_ENCODING_LINEAR, RC_ENCODING_LINEAR}));
}
END_TEST

START_TEST(so_do_curves)
{
    rc_lut lut = {0};
    ASSERT_OK(rc_lut_add_curve(&lut, 21, &err));
    for (int i = 0; i < 21; i++)
        for (int c = 0; c < 3; c++)
            lut.curve.nodes[i][c] = (float)stepped(NULL, (rc_lut_rgb){{i / 20.0}}).rgb[0];
    rc_grade *grade = NULL;
    ASSERT_OK(rc_grade_create(&grade, &lut, (rc_encodings){RC_ENCODING_LINEAR, RC_ENCODING_LINEAR}, &err));
    assert_stepped_ranges(grade);
    rc_grade_free(grade);
}
END_TEST

START_TEST(the_light_behind_a_stored_skin_colour_is_in_its_range)
{
    for (const char *const *name = rc_test_grade_names; *name; name++) {
        const rc_grade *grade = rc_test_grade(*name);
        rc_random random = {11};
        double furthest = 0; /* from the middle of the range, in widths */
        for (int i = 0; i < 3000; i++) {
            const double level = exp2(rc_random_uniform(&random, -10, -0.5));
            float light[3], found[3];
            for (int c = 0; c < 3; c++)
                light[c] = (float)(level * exp2(rc_random_uniform(&random, -3, 0)));
            uint8_t codes[3], flags = 0;
            rc_grade_pixels(codes, grade, light, 1, 1);
            rc_invert_pixels(found, &flags, grade, codes, RC_SAMPLE_U8, 1);
            const rc_scene_range range = rc_range_from_scene(grade, found);
            for (int c = 0; c < 3 && !(flags & RC_INVERSE_UNREACHABLE); c++)
                furthest =
                    rc_max(furthest, fabs((light[c] - range.low[c]) / (range.high[c] - range.low[c]) - 0.5));
        }
        ck_assert_double_gt(furthest, 0.45); /* no wider than it need be */
        ck_assert_double_lt(furthest, 0.6);  /* the walks follow one channel's cells at a time */
    }
}
END_TEST

START_TEST(light_that_washes_out_is_not_given_a_false_floor)
{
    const rc_grade *grade = rc_test_grade("standin-vanilla");
    const float light[3] = {50, 50, 0.1F}; /* the first two spill enough to bring blue to white */
    uint8_t codes[3], flags = 0;
    float found[3];
    rc_grade_pixels(codes, grade, light, 1, 1);
    ck_assert_int_eq(codes[2], 255);
    rc_invert_pixels(found, &flags, grade, codes, RC_SAMPLE_U8, 1);
    const rc_scene_range range = rc_range_from_scene(grade, found);
    for (int c = 0; c < 3; c++)
        ck_assert(range.low[c] <= light[c] && light[c] <= range.high[c]);
}
END_TEST

START_TEST(any_number_gives_an_ordered_range)
{
    const float odd[] = {NAN, -1, 0, 1e-30F, 60, 1e30F, INFINITY};
    const size_t count = RC_COUNT(odd);
    for (const char *const *name = rc_lut_built_in_names; *name; name++) {
        const rc_grade *grade = rc_test_grade(*name);
        for (size_t i = 0; i < count * count * count; i++) {
            const rc_scene_range range =
                range_at(grade, odd[i % count], odd[i / count % count], odd[i / count / count]);
            for (int c = 0; c < 3; c++)
                ck_assert(range.low[c] >= 0 && isfinite(range.low[c]) && range.high[c] >= range.low[c]);
        }
    }
}
END_TEST

RC_SUITE(range, a_cube_gives_its_toe_its_step_its_flat_spot_and_its_clipping, so_do_curves,
         the_light_behind_a_stored_skin_colour_is_in_its_range,
         light_that_washes_out_is_not_given_a_false_floor, any_number_gives_an_ordered_range)
