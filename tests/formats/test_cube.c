#include "support/support.h"

#include "formats/lut/lut_file.h"
#include <stdio.h>

/* Gives (2 r - 0.5, g / 2 + b / 4, b), which trilinear sampling reproduces exactly. */
#define ROWS "-0.5 0 0\n1.5 0 0\n-0.5 0.5 0\n1.5 0.5 0\n-0.5 0.25 1\n1.5 0.25 1\n-0.5 0.75 1\n1.5 0.75 1\n"
#define CUBE "LUT_3D_SIZE 2\n" ROWS

static void assert_file_gives(const char *path, rc_lut_rgb input, rc_lut_rgb expected)
{
    rc_lut lut;
    ASSERT_OK(rc_lut_load(&lut, NULL, path, &err));
    const rc_lut_rgb output = rc_lut_sample(&lut, input);
    rc_lut_free(&lut);
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(output.rgb[c], expected.rgb[c], 1e-6);
}

/* The text gives this, and so does the file that rigcal writes from it. */
static void assert_gives(const char *text, rc_lut_rgb input, rc_lut_rgb expected)
{
    rc_test_write("a.cube", text);
    assert_file_gives("a.cube", input, expected);
    rc_lut lut;
    ASSERT_OK(rc_lut_load(&lut, NULL, "a.cube", &err));
    ASSERT_OK(rc_lut_save("b.cube", &lut, &err));
    rc_lut_free(&lut);
    assert_file_gives("b.cube", input, expected);
}

#define RGB(r, g, b) ((rc_lut_rgb){{r, g, b}})
static const rc_lut_rgb probe = {{0.1, 0.6, 0.8}}, answer = {{-0.3, 0.5, 0.8}};

/* The cube reads the same after this sed script. */
static void assert_reads_after(const char *script)
{
    rc_test_write("clean.cube", CUBE);
    rc_test_output("sed -z '%s' clean.cube >a.cube && ! cmp -s a.cube clean.cube", script);
    assert_file_gives("a.cube", probe, answer);
}

static void assert_refused(const char *text, const char *words)
{
    rc_test_write("bad.cube", text);
    rc_lut lut;
    ASSERT_FAILS(rc_lut_load(&lut, NULL, "bad.cube", &err), words);
}

#define READS_AFTER(name, script)                                                                            \
    START_TEST(name)                                                                                         \
    {                                                                                                        \
        assert_reads_after(script);                                                                          \
    }                                                                                                        \
    END_TEST

// clang-format off
READS_AFTER(tabs_separate_numbers, "s/ /\\t/g")
READS_AFTER(lines_may_end_in_crlf, "s/\\n/\\r\\n/g")
READS_AFTER(lines_may_end_in_cr, "s/\\n/\\r/g")
READS_AFTER(the_last_line_needs_no_end, "s/\\n$//")
READS_AFTER(a_bom_is_skipped, "s/^/\\xef\\xbb\\xbf/")
READS_AFTER(lines_of_spaces_are_skipped, "s/\\n/  \\n \\t \\n  /g")
READS_AFTER(a_title_needs_no_quotes, "s/^/TITLE My look 2, r\\xc3\\xa9vis\\xe9\\n/")
READS_AFTER(a_comment_may_follow_the_title, "s/^/TITLE \"No. #1\" # mine\\n/")
READS_AFTER(comments_may_stand_between_and_after_rows, "s/\\n/ # 1 2 3\\n#4 5 6\\n/g")
READS_AFTER(numbers_may_have_exponents_and_signs, "s/-0.5/-5E-1/g; s/1\\.5/+0.15e+01/g; s/0\\.25/.250000000000000000000000/g")
READS_AFTER(keywords_may_be_lower_case, "s/LUT_3D_SIZE/lut_3d_size/")
// clang-format on

START_TEST(input_is_clamped_and_output_is_not)
{
    assert_gives(CUBE, RGB(7, -1, 0), RGB(1.5, 0, 0));
    assert_gives(CUBE, RGB(-7, 2, 2), RGB(-0.5, 0.75, 1));
}
END_TEST

START_TEST(the_domain_scales_each_channel)
{
    assert_gives("DOMAIN_MIN -1 0 1\nDOMAIN_MAX 1 10 2\n" CUBE, RGB(-0.8, 6, 1.8), answer);
}
END_TEST

START_TEST(the_3d_input_range_scales_all_channels)
{
    assert_gives("LUT_3D_INPUT_RANGE -1 9\n" CUBE, RGB(0, 5, 7), answer);
}
END_TEST

START_TEST(a_1d_table_stands_alone_with_its_input_range)
{
    assert_gives("LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 4\n0 0 0\n1 2 3\n2 2 7\n", RGB(1, 1.5, 3),
                 RGB(0.5, 1.5, 5));
}
END_TEST

START_TEST(a_shaper_comes_before_the_cube)
{
    assert_gives("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 10\n0 0 0\n2 12 "
                 "16\n" ROWS,
                 RGB(1, 1, 1), answer);
}
END_TEST

START_TEST(video_range_maps_the_input_and_the_output)
{
    assert_gives("LUT_IN_VIDEO_RANGE\n" CUBE, RGB(0, 0, 1),
                 RGB(2 * 64 / 1023.0 - 0.5, (32 + 235) / 1023.0, 940 / 1023.0));
    assert_gives("LUT_OUT_VIDEO_RANGE\nLUT_1D_SIZE 2\n0 0 0\n1 1 1\n",
                 RGB(64 / 1023.0, 502 / 1023.0, 940 / 1023.0), RGB(0, 0.5, 1));
}
END_TEST

START_TEST(a_file_much_longer_than_the_buffer_is_read_whole)
{
    FILE *file = fopen("long.cube", "w");
    fputs("LUT_1D_SIZE 20001\r\n", file);
    for (int i = 0; i <= 20000; i++)
        fprintf(file, "%d %g %d\r\n", i, i / 8.0, -i);
    fclose(file);
    assert_file_gives("long.cube", RGB(1, 0.5, 0.75), RGB(20000, 1250, -15000));
}
END_TEST

START_TEST(mistakes_are_named_with_their_line)
{
    assert_refused("LUT_3D_SIZE 2\r\n0 0 0\r\n1 0\r\n", "bad.cube:3: expected 3 numbers, found 2");
    assert_refused("LUT_3D_SIZE 2\n0 0 0 1\n", "bad.cube:2: expected 3 numbers, found more");
    assert_refused("LUT_3D_SIZE 2\n0,5 0,5 0,5\n", "decimal points");
    assert_refused("LUT_3D_SIZE 2\n0 nan 0\n", "bad.cube:2: \"nan\" is not a finite number");
    assert_refused("LUT_3D_SIZE 2\n0 1e99 0\n", "bad.cube:2: \"1e99\"");
    assert_refused("LUT_3D_SIZE 2\n0 0 0\n", "ends after 1 rows");
    assert_refused(CUBE "1 1 1\n", "bad.cube:10: more than the 8 rows");
    assert_refused(ROWS, "bad.cube:1: a row comes before");
    assert_refused("LUT_3D_SIZ 2\n", "LUT_3D_SIZE");
    assert_refused("LUT_3D_SIZE 2\n" CUBE, "given twice");
    assert_refused("LUT_3D_SIZE 2.5\n", "whole number");
    assert_refused("DOMAIN_MIN 0 1 0\n" CUBE, "maximum must be above");
    assert_refused("DOMAIN_MAX 2 2 2\nLUT_3D_INPUT_RANGE 0 3\n" CUBE, "disagree");
    assert_refused("# nothing\n", "not a .cube");
    assert_refused("", "empty");
}
END_TEST

START_TEST(sizes_are_refused_before_they_are_allocated)
{
    assert_refused("LUT_3D_SIZE 257\n", "256");
    assert_refused("LUT_3D_SIZE 1\n0 0 0\n", "limits");
    assert_refused("LUT_3D_SIZE 256\n0 0 0\n", "truncated");
    assert_refused("LUT_1D_SIZE 99999999999\n", "limits");
}
END_TEST

START_TEST(every_truncation_before_the_last_number_is_refused)
{
    static const char text[] = "TITLE \"x\"\nDOMAIN_MAX 1 1 1\n" CUBE;
    for (size_t size = 0; size < strlen(text) - 1; size++) {
        rc_test_write_bytes("cut.cube", text, size);
        rc_lut lut;
        ASSERT_FAILS(rc_lut_load(&lut, NULL, "cut.cube", &err), "cut.cube");
    }
}
END_TEST

RC_SUITE(cube, tabs_separate_numbers, lines_may_end_in_crlf, lines_may_end_in_cr, the_last_line_needs_no_end,
         a_bom_is_skipped, lines_of_spaces_are_skipped, a_title_needs_no_quotes,
         a_comment_may_follow_the_title, comments_may_stand_between_and_after_rows,
         numbers_may_have_exponents_and_signs, keywords_may_be_lower_case, input_is_clamped_and_output_is_not,
         the_domain_scales_each_channel, the_3d_input_range_scales_all_channels,
         a_1d_table_stands_alone_with_its_input_range, a_shaper_comes_before_the_cube,
         video_range_maps_the_input_and_the_output, a_file_much_longer_than_the_buffer_is_read_whole,
         mistakes_are_named_with_their_line, sizes_are_refused_before_they_are_allocated,
         every_truncation_before_the_last_number_is_refused)
