#include "support/support.h"

#include "formats/image/frame_file.h"
#include "output/overlay.h"
#include "support/chart.h"

/* Over the first: 1, 2, 0.25 and 0.05, all of R/G 1.5 and B/G 0.8. */
static const rc_linear_rgb tiles[] = {
    {0.3, 0.2, 0.16}, {0.6, 0.4, 0.32}, {0.075, 0.05, 0.04}, {0.015, 0.01, 0.008}};

#define LUT "standin-nova"
#define PAIR "rigcal pair --game game.png --lut " LUT " --regions r.json --studio studio.png "
#define THREE "\"a\": [10.3, 2], \"b\": [40, 3.1], \"c\": [20, 17]"
#define BOXES                                                                                                \
    "\"forehead\": [10, 10, 9, 9], \"cheek_lit\": [30, 10, 8, 8], \"cheek_shadow\": [50, 10, 8, 8], "        \
    "\"nose_shadow\": [70, 10, 8, 8]"
#define ALL "\"mask\": [[0, 0], [80, 0], [80, 20], [0, 20]]"

/* The inverse of a 16-bit colour is good to about this. */
static const double tolerance = 0.003;

static void write_regions(const char *landmarks, const char *boxes, const char *mask)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{\"game\": {\"landmarks\": {%s}, \"boxes\": {%s}, %s}, \"studio\": {\"landmarks\": {%s}}}",
             landmarks, boxes, mask, landmarks);
    rc_test_write("r.json", text);
}

static void save_frames(double cheek_gain, double exposure)
{
    rc_linear_rgb studio[RC_COUNT(tiles)];
    memcpy(studio, tiles, sizeof tiles);
    studio[1] = (rc_linear_rgb){tiles[1].r * cheek_gain, tiles[1].g * cheek_gain, tiles[1].b * cheek_gain};
    rc_test_save_chart("game.png", LUT, tiles, RC_COUNT(tiles), 1);
    rc_test_save_chart("studio.png", LUT, studio, RC_COUNT(tiles), exposure);
    write_regions(THREE, BOXES, ALL);
}

static const cJSON *pair(void)
{
    return rc_test_json(rc_test_output(PAIR "--format json"));
}

/* For keys with a slash in them. NaN for null. */
static double figure(const cJSON *result, const char *path, const char *key)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(rc_test_item(result, path), key);
    ck_assert_msg(item, "%s has no %s", path, key);
    return cJSON_GetNumberValue(item);
}

START_TEST(boxes_give_the_scenes_ratios)
{
    save_frames(1, 1);
    const cJSON *result = pair();
    ASSERT_CLOSE(rc_test_number(result, "game/boxes/forehead/linear/0"), 0.3, tolerance);
    ASSERT_CLOSE(figure(result, "game/summary", "nose_shadow L/forehead"), 0.05, tolerance);
    ASSERT_CLOSE(figure(result, "game/summary", "cheek_lit R/G"), 1.5, tolerance);
    ASSERT_CLOSE(figure(result, "game/summary", "forehead B/G"), 0.8, tolerance);
}
END_TEST

START_TEST(the_mask_gives_the_scenes_classes_and_percentiles)
{
    save_frames(1, 1);
    write_regions(THREE, BOXES, ALL ", \"exclude\": [[60, 0, 80, 10]]");
    const cJSON *result = pair();
    ck_assert_double_eq(rc_test_number(result, "game/contrast/pixels"), 1400);
    ASSERT_CLOSE(rc_test_number(result, "game/classes/lit/share"), 4.0 / 7, 1e-9);
    ASSERT_CLOSE(rc_test_number(result, "game/classes/shadow/share"), 1.0 / 7, 1e-9);
    ASSERT_CLOSE(figure(result, "game/classes/band", "R/G"), 1.5, tolerance);
    ASSERT_CLOSE(figure(result, "game/contrast", "p95/p5"), 40, tolerance);
    ASSERT_CLOSE(figure(result, "game/contrast", "p95/p50"), 2, tolerance);
}
END_TEST

START_TEST(a_median_between_two_levels_is_their_mean)
{
    save_frames(1, 1);
    ASSERT_CLOSE(figure(pair(), "game/contrast", "p50/p5"), (1 + 0.25) / 2 / 0.05, tolerance);
}
END_TEST

START_TEST(the_rms_sees_a_changed_box_and_not_the_exposure)
{
    save_frames(1.3, 0.6);
    const cJSON *result = pair();
    ASSERT_CLOSE(rc_test_number(result, "studio/studio.png/ratios/cheek_lit"), 1.3, tolerance);
    ASSERT_CLOSE(rc_test_number(result, "studio/studio.png/rms_log_luminance"), log(1.3) / sqrt(3), 0.01);
    ASSERT_CONTAINS(rc_test_string(result, "notes/0"), "missing: nose_lit under_eye_right");
}
END_TEST

START_TEST(edges_round_halves_to_even_in_both_frames)
{
    save_frames(1, 1);
    const cJSON *result = pair(), *edges = rc_test_json("[6, 6, 14, 14]");
    ck_assert(cJSON_Compare(rc_test_item(result, "game/boxes/forehead/edges"), edges, true));
    ck_assert(cJSON_Compare(rc_test_item(result, "studio/studio.png/boxes/forehead/edges"), edges, true));
    ck_assert_double_eq(rc_test_number(result, "studio/studio.png/rms_log_luminance"), 0);
}
END_TEST

START_TEST(an_empty_class_is_null)
{
    save_frames(1, 1);
    write_regions(THREE, BOXES, "\"mask\": [[0, 0], [40, 0], [40, 20]]");
    const cJSON *result = pair();
    ck_assert_double_eq(rc_test_number(result, "game/classes/shadow/share"), 0);
    ck_assert_double_nan(figure(result, "game/classes/shadow", "R/G"));
    ck_assert_ptr_null(strstr(rc_test_output(PAIR), "nan"));
}
END_TEST

START_TEST(clipped_pixels_measure_nothing)
{
    save_frames(500, 1);
    const cJSON *result = pair();
    ck_assert_double_nan(figure(result, "studio/studio.png/ratios", "cheek_lit"));
    ck_assert_double_nan(figure(result, "studio/studio.png/contrast", "p95/p5"));
    ck_assert_double_eq(rc_test_number(result, "studio/studio.png/rms_boxes"), 2);
    ASSERT_CONTAINS(rc_test_string(result, "notes/1"), "studio.png: cheek_lit is clipped");
}
END_TEST

START_TEST(bad_input_is_named_and_leaves_old_outputs_alone)
{
    save_frames(1, 0);
    rc_test_write("out.json", "old");
    rc_test_refused(rc_test_shell(PAIR "--json out.json"), "studio.png: the forehead box (0 0 0)");
    save_frames(1, 1);
    rc_test_refused(rc_test_shell(PAIR "--json out.json --overlay absent/o.png"), "absent/o.png");
    write_regions("\"a\": [10, 2], \"b\": [40, 3]", BOXES, ALL);
    rc_test_refused(rc_test_shell(PAIR "--json out.json"), "r.json: too few landmarks");
    write_regions(THREE, "\"chin\": [10, 10, 8, 8]", ALL);
    rc_test_refused(rc_test_shell(PAIR "--json out.json"), "r.json: no box is named \"forehead\"");
    write_regions(THREE, BOXES ", \"chin\": [78, 10, 8, 8]", ALL);
    rc_test_refused(rc_test_shell(PAIR "--json out.json"), "game.png: box \"chin\"");
    write_regions(THREE, BOXES, "\"mask\": [[0, 0], [90, 0], [0, 20]]");
    rc_test_refused(rc_test_shell(PAIR "--json out.json"), "game.png: the mask");
    ck_assert_str_eq(rc_test_read("out.json", NULL), "old");
}
END_TEST

START_TEST(studio_frames_are_keyed_by_their_paths_in_the_file_too)
{
    save_frames(1, 1);
    const char *printed = rc_test_output(PAIR "./game.png studio.png --format json --json out.json");
    ck_assert_str_eq(rc_test_read("out.json", NULL), printed);
    const cJSON *studio = rc_test_item(rc_test_json(printed), "studio");
    ck_assert_int_eq(cJSON_GetArraySize(studio), 2);
    ck_assert_str_eq(studio->child->next->string, "./game.png");
}
END_TEST

START_TEST(the_overlay_outlines_boxes_on_each_frame)
{
    save_frames(1, 1);
    rc_test_output(PAIR "--overlay o.png");
    rc_frame sheet;
    ASSERT_OK(rc_frame_load(&sheet, "o.png", NULL, &err));
    /* Two panels across and two down. The forehead's left edge is at 6 of the frame's 80 columns. */
    const int panel = sheet.width / 2;
    for (int x = 0; x < sheet.width; x += panel)
        ck_assert_mem_eq(rc_frame_at(&sheet, x + panel * 6 / 80, sheet.height / 4), &RC_INK_YELLOW, 3);
    rc_frame_free(&sheet);
}
END_TEST

RC_SUITE(pair, boxes_give_the_scenes_ratios, the_mask_gives_the_scenes_classes_and_percentiles,
         a_median_between_two_levels_is_their_mean, the_rms_sees_a_changed_box_and_not_the_exposure,
         edges_round_halves_to_even_in_both_frames, an_empty_class_is_null, clipped_pixels_measure_nothing,
         bad_input_is_named_and_leaves_old_outputs_alone,
         studio_frames_are_keyed_by_their_paths_in_the_file_too, the_overlay_outlines_boxes_on_each_frame)
