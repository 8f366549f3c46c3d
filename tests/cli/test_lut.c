#include "support/grades.h"
#include "support/support.h"

#include "formats/image/frame_file.h"

#define IDENTITY "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"
#define LUT_JSON(...) rc_test_json(rc_test_output("rigcal lut " __VA_ARGS__))

/* Skin, a nose shadow, white, and a green that no stand-in shows. */
static uint8_t pixels[4][3] = {{152, 121, 108}, {22, 15, 14}, {255, 255, 255}, {5, 240, 5}};

static void write_screenshot(void)
{
    ASSERT_OK(
        rc_frame_save("in.png", &(rc_frame){4, 1, {0, 0, 4, 1}, RC_SAMPLE_U8, .samples = pixels}, &err));
}

static void read_pixels(void *out, const char *path, rc_sample_type type)
{
    rc_frame frame;
    ASSERT_OK(rc_frame_load(&frame, path, NULL, &err));
    ck_assert(frame.type == type && frame.width == 4 && frame.height == 1);
    memcpy(out, frame.samples, 12 * rc_sample_size(type));
    rc_frame_free(&frame);
}

START_TEST(sample_gives_the_table_with_no_encoding)
{
    rc_test_write("My Löök.CUBE", IDENTITY);
    const cJSON *json = LUT_JSON("sample 'My Löök.CUBE' -0.25 0.3 7 --format json");
    ck_assert_double_eq(rc_test_number(json, "rgb/0"), 0);
    ck_assert_double_eq_tol(rc_test_number(json, "rgb/1"), 0.3, 1e-9);
    ck_assert_double_eq(rc_test_number(json, "rgb/2"), 1);
}
END_TEST

START_TEST(a_lut_may_come_from_a_pipe)
{
    const cJSON *json = LUT_JSON("info <(cat \"$RIGCAL_SOURCE/luts/neutral.bin\") --format json");
    ck_assert_double_eq(rc_test_number(json, "size"), 32);
}
END_TEST

START_TEST(an_identity_or_a_look_is_refused_until_its_encodings_are_stated)
{
    rc_test_write("identity.cube", IDENTITY);
    rc_test_write("look.cube", "LUT_1D_SIZE 5\n0 0 0\n.17 .16 .18\n.52 .5 .47\n.85 .84 .8\n1 1 1\n");
    rc_test_refused(rc_test_shell("rigcal lut grey look.cube"), "look.cube: this does not look like a grade");
    rc_test_refused(rc_test_shell("rigcal lut grey identity.cube"), "--lut-in and --lut-out");
    rc_test_refused(rc_test_shell("rigcal lut grey identity.cube --lut-in srgb"), "--lut-out");
    const cJSON *json =
        LUT_JSON("grey identity.cube --lut-in srgb --lut-out srgb --greys 0.18 --format jsonl");
    ck_assert_double_eq_tol(rc_test_number(json, "srgb/1"), 117.65, 0.01);
    rc_test_output("rigcal lut grey identity.cube --lut-in logc3 --lut-out linear");
}
END_TEST

START_TEST(info_describes_a_lut_that_is_refused_as_a_grade)
{
    rc_test_write("a.cube", "LUT_1D_SIZE 3\nDOMAIN_MAX 1 2 3\n0.5 0.5 0.5\n0.9 0.4 0.9\n1 1 1.5\n");
    const cJSON *json = LUT_JSON("info a.cube --format json");
    ck_assert_double_eq(rc_test_number(json, "curve_size"), 3);
    ck_assert_double_eq(rc_test_number(json, "input_max/2"), 3);
    ck_assert_double_eq(rc_test_number(json, "output_max/2"), 1.5);
    ck_assert_double_eq_tol(rc_test_number(json, "worst_fall"), 0.1, 1e-6);
    ck_assert(cJSON_IsFalse(rc_test_item(json, "monotonic")) && cJSON_IsFalse(rc_test_item(json, "usable")));
}
END_TEST

START_TEST(info_finds_all_of_neutral_invertible)
{
    const cJSON *json = LUT_JSON("info neutral --format json");
    ck_assert_double_eq(rc_test_number(json, "invertible"), 1);
    ck_assert_double_lt(rc_test_number(json, "round_trip"), 0.05);
}
END_TEST

START_TEST(a_colour_shows_each_step_both_ways)
{
    const cJSON *forward = LUT_JSON("apply --lut standin-nova --exposure 2 0.09 0.09 0.09 --format json");
    ck_assert_double_eq_tol(rc_test_number(forward, "lut_input/0"), 400 / 1023.0, 1e-5);
    ck_assert_double_eq_tol(rc_test_number(forward, "srgb/0"), 117, 2);
    const cJSON *back = LUT_JSON("invert --lut standin-nova --exposure 2 117 116 116 --format json");
    ASSERT_CLOSE(rc_test_number(back, "linear/1"), 0.09, 0.02);
    ASSERT_CONTAINS(rc_test_output("rigcal lut invert --lut neutral 255 9 9"), "not a measurement");
}
END_TEST

START_TEST(a_picture_goes_to_scene_light_and_back)
{
    write_screenshot();
    rc_test_output("rigcal lut invert --lut standin-vanilla --exposure 0.5 in.png -o light.EXR");
    float light[4][3];
    read_pixels(light, "light.EXR", RC_SAMPLE_LINEAR);
    const rc_srgb shown = rc_srgb_from_linear(
        rc_test_grade("standin-vanilla"), (rc_linear_rgb){light[0][0] / 2, light[0][1] / 2, light[0][2] / 2});
    ck_assert_double_lt(rc_test_codes_apart(shown, (rc_srgb){152 / 255.0, 121 / 255.0, 108 / 255.0}), 0.05);
    const cJSON *json =
        LUT_JSON("apply --lut standin-vanilla --exposure 0.5 light.EXR -o out.png --timing --format json");
    ck_assert_double_gt(rc_test_number(json, "mpx_per_s"), 0);
    uint8_t again[4][3];
    read_pixels(again, "out.png", RC_SAMPLE_U8);
    ck_assert_mem_eq(again, pixels, 9);
}
END_TEST

START_TEST(scene_light_in_a_png_is_clipped_with_a_note)
{
    write_screenshot();
    ASSERT_CONTAINS(rc_test_shell("rigcal lut invert --lut standin-nova in.png -o light.png").errors,
                    "above 1");
    rc_test_output("rigcal lut apply --lut standin-nova light.png -o out.png");
    uint8_t again[4][3];
    read_pixels(again, "out.png", RC_SAMPLE_U8);
    ck_assert_mem_eq(again, pixels, 6);
}
END_TEST

START_TEST(flagged_pixels_are_counted_and_drawn)
{
    write_screenshot();
    const cJSON *json =
        LUT_JSON("invert --lut standin-vanilla in.png -o a.exr --flags flags.png --format json");
    ck_assert_double_eq(rc_test_number(json, "measured"), 0.5);
    ck_assert_double_eq(rc_test_number(json, "unreachable"), 0.25);
    uint8_t drawn[4][3];
    read_pixels(drawn, "flags.png", RC_SAMPLE_U8);
    ck_assert_mem_eq(drawn, ((uint8_t[4][3]){{0}, {0}, {255, 0, 0}, {0, 0, 255}}), sizeof drawn);
}
END_TEST

START_TEST(regrading_follows_the_published_grey_axes)
{
    /* Nova shows scene grey 0.5 as this, and Preem shows 1.0 as 228. */
    memcpy(pixels[0], (uint8_t[]){202, 198, 197}, 3);
    write_screenshot();
    rc_test_output("rigcal lut regrade in.png --lut standin-nova --exposure 2 --to standin-preem "
                   "--to-exposure 4 -o out.png");
    uint8_t result[4][3];
    read_pixels(result, "out.png", RC_SAMPLE_U8);
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(result[0][c], 228, 2);
}
END_TEST

START_TEST(converting_to_cube_and_back_keeps_every_byte)
{
    rc_test_output("rigcal lut convert standin-nova -o a.bin && rigcal lut convert a.bin -o b.cube && "
                   "rigcal lut convert b.cube -o c.bin && cmp a.bin c.bin");
}
END_TEST

START_TEST(converting_bakes_stated_encodings_in)
{
    rc_test_write("identity.cube", IDENTITY);
    const cJSON *json = LUT_JSON("convert identity.cube --lut-in srgb --lut-out srgb -o a.bin --format json");
    ck_assert(cJSON_IsTrue(rc_test_item(json, "resampled")));
    const rc_srgb grey = rc_srgb_from_linear(rc_test_grade("a.bin"), (rc_linear_rgb){0.18, 0.18, 0.18});
    ck_assert_double_eq_tol(255 * grey.g, 117.65, 0.25); /* interpolation between 64 nodes */
}
END_TEST

START_TEST(curves_are_resampled_for_xlut)
{
    rc_test_write("a.cube", "LUT_1D_SIZE 3\n0 0 0\n0.1 0.1 0.1\n1 1 1\n");
    const cJSON *json = LUT_JSON("convert a.cube --size 2 -o a.bin --format json");
    ASSERT_CLOSE(rc_test_number(json, "worst_error"), 0.4, 0.01);
}
END_TEST

START_TEST(the_shipped_files_are_the_built_in_grades)
{
    rc_test_output("\"$RIGCAL_SOURCE/scripts/make-luts.sh\" made");
    for (const char *const *name = rc_test_grade_names; *name; name++) {
        const char *sample = "rigcal lut sample \"%s/%s.bin\" 0.45 0.4 0.3 --format json";
        ASSERT_CLOSE(
            rc_test_number(rc_test_json(rc_test_output(sample, "$RIGCAL_SOURCE/luts", *name)), "rgb/2"),
            rc_test_number(rc_test_json(rc_test_output(sample, "made", *name)), "rgb/2"), 1e-6);
    }
}
END_TEST

START_TEST(bad_usage_is_refused_and_writes_nothing)
{
    write_screenshot();
    rc_test_output("rigcal lut invert --lut neutral in.png -o light.exr");
    rc_test_refused(rc_test_shell("rigcal lut invert in.png -o x.exr"), "--lut");
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral in.png"), "-o FILE");
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral 1 2"), "R G B");
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral 1 2 300"), "0 to 255");
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral light.exr -o x.exr"),
                    "scene light already");
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral in.png -o x.exr --flags no/x.png"),
                    "no/x.png");
    rc_test_refused(rc_test_shell("rigcal lut apply --lut neutral light.exr -o x.exr"), ".png");
    rc_test_refused(rc_test_shell("rigcal lut regrade --lut neutral in.png -o x.png"),
                    "nothing would change");
    rc_test_refused(rc_test_shell("rigcal lut regrade --lut neutral in.png --to-exposure 2 -o in.png"),
                    "in.png");
    rc_test_refused(rc_test_shell("rigcal lut convert neutral -o x.3dl"), ".cube");
    ck_assert_str_eq(rc_test_output("ls -A | grep -E 'png|exr|3dl'"), "in.png\nlight.exr\n");
}
END_TEST

RC_SUITE(lut, sample_gives_the_table_with_no_encoding, a_lut_may_come_from_a_pipe,
         an_identity_or_a_look_is_refused_until_its_encodings_are_stated,
         info_describes_a_lut_that_is_refused_as_a_grade, info_finds_all_of_neutral_invertible,
         a_colour_shows_each_step_both_ways, a_picture_goes_to_scene_light_and_back,
         scene_light_in_a_png_is_clipped_with_a_note, flagged_pixels_are_counted_and_drawn,
         regrading_follows_the_published_grey_axes, converting_to_cube_and_back_keeps_every_byte,
         converting_bakes_stated_encodings_in, curves_are_resampled_for_xlut,
         the_shipped_files_are_the_built_in_grades, bad_usage_is_refused_and_writes_nothing)
