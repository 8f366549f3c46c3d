#include "support/support.h"

#include "support/portrait.h"

#define WITH_CLASSES "--classes classes.json --lut neutral --format json"
#define WITH_REGIONS "--regions regions.json --lut neutral --format json"
#define HEAD "\"polygon\": [[100, 30], [340, 30], [340, 340], [100, 340]]"
#define CAP "\"polygon\": [[130, 50], [310, 50], [310, 108], [130, 108]]"

/* Both polygons take in the menu, and the skin's takes in the hair. */
static void write_pair(rc_test_pose second)
{
    rc_test_save_portrait("a.png", &(rc_test_pose){0});
    rc_test_save_portrait("b.png", &second);
    rc_test_write_portrait_regions();
    rc_test_write("classes.json", "{\"game\": {\"skin\": {" HEAD ", \"seed\": [170, 140, 126]},"
                                  "\"hair\": {" CAP ", \"seed_box\": [220, 88, 30, 16]}}}");
}

static const cJSON *failed_check(rc_test_run run)
{
    ck_assert_msg(run.exit_code == 1, "exit %d: %s", run.exit_code, run.errors);
    return rc_test_json(run.out);
}

START_TEST(classes_hold_their_own_material_only)
{
    /* The neutral LUT is inverted exactly; 8-bit rounding and the grain average out within 1 %. */
    write_pair((rc_test_pose){0});
    const cJSON *report = rc_test_json(rc_test_output("rigcal series steady " WITH_CLASSES " a.png b.png"));
    ASSERT_CLOSE(rc_test_number(report, "frames/0/linear/0") / rc_test_number(report, "frames/0/linear/1"),
                 0.40 / 0.26, 0.01);
    ASSERT_CLOSE(rc_test_number(report, "frames/2/linear/0"), 0.030, 0.01);
    ASSERT_CLOSE(rc_test_number(report, "frames/2/linear/2"), 0.014, 0.01);
}
END_TEST

START_TEST(motion_alone_is_steady)
{
    write_pair((rc_test_pose){.shift = {25.4, 12.2}, .roll_deg = 2});
    const cJSON *report = rc_test_json(rc_test_output("rigcal series steady " WITH_REGIONS " a.png b.png"));
    ck_assert_double_lt(rc_test_number(report, "classes/0/plus_minus"), 0.5);
}
END_TEST

START_TEST(a_change_of_exposure_is_measured_in_full)
{
    /* Levels of 1 and 0.6 are 0.8 ± 25 %, and fall by half of their mean. */
    write_pair((rc_test_pose){.shift = {-15, 8}, .exposure = 0.6});
    const cJSON *report = failed_check(rc_test_shell("rigcal series steady " WITH_CLASSES " a.png b.png"));
    ck_assert_double_eq_tol(rc_test_number(report, "classes/0/plus_minus"), 25, 0.3);
    ck_assert_double_eq_tol(rc_test_number(report, "classes/1/plus_minus"), 25, 0.3);
    ck_assert_double_eq_tol(rc_test_number(report, "classes/0/drift"), -50, 0.6);
}
END_TEST

START_TEST(frames_that_differ_only_in_pose_match)
{
    write_pair((rc_test_pose){.shift = {18.3, -9.6}});
    ASSERT_CONTAINS(rc_test_output("rigcal series match --classes classes.json --lut neutral a.png b.png"),
                    "The frames match");
}
END_TEST

START_TEST(an_ambient_lifts_every_percentile_by_its_own_light)
{
    /* 0.04 on skin of luminance 0.286; a code near the median is 0.004. */
    write_pair((rc_test_pose){.shift = {10, 5}, .ambient = 0.04});
    const cJSON *report = failed_check(rc_test_shell("rigcal series match " WITH_CLASSES " a.png b.png"));
    for (int p = 0; p < 5; p++) {
        const cJSON *row = cJSON_GetArrayItem(rc_test_item(report, "percentiles"), p);
        ck_assert_double_eq_tol(rc_test_number(row, "luminance/1") - rc_test_number(row, "luminance/0"),
                                0.04 * 0.286, 0.004);
    }
}
END_TEST

START_TEST(a_ladder_gives_each_rung_over_the_first)
{
    /* Luminance 0.15 over 0.02169. OKLab's L is the cube root of luminance for a grey, and near it for brown.
     */
    write_pair((rc_test_pose){.shift = {6, 9}, .hair = {0.15, 0.15, 0.15}});
    const cJSON *rows = rc_test_json(rc_test_output("rigcal series ladder " WITH_CLASSES " a.png b.png"));
    ck_assert_str_eq(rc_test_string(rows, "3/class"), "hair");
    ASSERT_CLOSE(rc_test_number(rows, "3/ratio"), 0.15 / 0.02169, 0.01);
    ASSERT_CLOSE(rc_test_number(rows, "3/ratio_rgb/0"), 5, 0.01);
    ck_assert_double_eq_tol(rc_test_number(rows, "3/delta_oklab/0"), cbrt(0.15) - cbrt(0.02169), 0.005);
}
END_TEST

START_TEST(a_ladder_sets_the_studios_exposure_apart_from_its_hair)
{
    /* The Studio's frame is twice as large and 0.8 times as exposed, and its hair is 1.5 times too light. */
    write_pair((rc_test_pose){.scale = 2, .exposure = 0.8, .hair = {0.045, 0.030, 0.021}});
    rc_test_refused(rc_test_shell("rigcal series ladder " WITH_CLASSES " a.png --studio b.png"),
                    "add a \"studio\" section");
    rc_test_output("jq '.studio = (.game | map_values(.polygon[][] *= 2) | .hair.seed_box[] *= 2)' "
                   "classes.json >both && mv both classes.json");
    const cJSON *rows =
        rc_test_json(rc_test_output("rigcal series ladder " WITH_CLASSES " a.png --studio b.png"));
    ASSERT_CLOSE(rc_test_number(rows, "1/over_studio"), 1 / (0.8 * 1.5), 0.01);
    ASSERT_CLOSE(rc_test_number(rows, "1/over_studio_by_skin"), 1 / 1.5, 0.01);
}
END_TEST

/* Columns of ten: forehead, shadow, then a metal's body with a warm highlight on rows 0 and 1 and a clipped
 * one on row 2. */
static void write_swatches(void)
{
    static const float colours[][3] = {{0.4F, 0.4F, 0.4F},
                                       {0.032F, 0.032F, 0.032F},
                                       {0.019F, 0.019F, 0.019F},
                                       {0.619F, 0.519F, 0.319F},
                                       {9, 9, 9}};
    rc_frame frame;
    ASSERT_OK(rc_frame_create(&frame, 30, 10, RC_SAMPLE_LINEAR, &err));
    for (int y = 0; y < 10; y++)
        for (int x = 0; x < 30; x++)
            memcpy(rc_frame_at(&frame, x, y), colours[x < 20 || y > 2 ? x / 10 : 3 + y / 2],
                   sizeof colours[0]);
    rc_test_save_graded("swatches.png", &frame);
    rc_test_write(
        "p.json",
        "{\"units\": \"pixels\", \"game\": {\"forehead\": [0, 0, 10, 10], \"nose_shadow\": [10, 0, 10, 10],"
        "\"metal_ring\": [20, 0, 10, 10]}}");
}

static const cJSON *ambient_report(void)
{
    write_swatches();
    return rc_test_json(rc_test_output("rigcal series ambient --patches p.json --lut neutral --k 0.5 "
                                       "--albedo 0.4 --format json swatches.png"));
}

START_TEST(the_shadow_and_the_metal_each_bound_the_ambient)
{
    /* Half a code is 2.5 % this dark. */
    const cJSON *report = ambient_report();
    ASSERT_CLOSE(rc_test_number(report, "bounds/0/of_forehead"), 0.08, 0.03);
    ASSERT_CLOSE(rc_test_number(report, "bounds/0/ambient"), 0.032 / 0.4 / 0.5, 0.03);
    ASSERT_CLOSE(rc_test_number(report, "ambient"), 0.019 / 0.95 / 0.5, 0.03);
    ASSERT_CLOSE(rc_test_number(report, "of_forehead"), 0.02, 0.03);
}
END_TEST

START_TEST(highlights_leave_out_clipped_pixels)
{
    const cJSON *report = ambient_report();
    ck_assert_double_eq(rc_test_number(report, "highlights/0/highlight_pixels"), 20);
    ck_assert_double_eq(rc_test_number(report, "highlights/0/clipped_pixels"), 10);
    ASSERT_CLOSE(rc_test_number(report, "highlights/0/rg"), 1.2, 0.015);
    ASSERT_CLOSE(rc_test_number(report, "highlights/0/bg"), 0.6, 0.015);
}
END_TEST

START_TEST(a_profile_interpolates_in_scene_linear)
{
    write_swatches();
    const cJSON *rows = rc_test_json(rc_test_output("rigcal series profile --from 5,5 --to 15,5 --step 5 "
                                                    "--width 3 --lut neutral --format json swatches.png"));
    ck_assert_int_eq(cJSON_GetArraySize(rows), 3);
    ASSERT_CLOSE(rc_test_number(rows, "1/luminance"), (0.4 + 0.032) / 2, 0.01);
    ASSERT_CLOSE(rc_test_number(rows, "2/of_peak"), 0.08, 0.03);
}
END_TEST

START_TEST(frames_that_cannot_answer_are_refused)
{
    write_pair((rc_test_pose){.cover = {0, 0, 640, 360}});
    write_swatches();
    rc_test_save_portrait("bright.png", &(rc_test_pose){.exposure = 3});
    rc_test_refused(rc_test_shell("rigcal series steady " WITH_CLASSES " a.png b.png"),
                    "b.png: class \"skin\": 0 pixels");
    rc_test_refused(rc_test_shell("rigcal series steady " WITH_REGIONS " a.png bright.png"), "are clipped");
    rc_test_refused(rc_test_shell("rigcal series match " WITH_CLASSES " a.png swatches.png"),
                    "swatches.png: 30 x 10 pixels");
    rc_test_refused(rc_test_shell("rigcal series steady " WITH_CLASSES " swatches.png a.png"),
                    "lie off the 30 x 10 image");
    rc_test_refused(rc_test_shell("rigcal series ambient " WITH_REGIONS " bright.png"),
                    "bright.png: the forehead is");
    rc_test_refused(rc_test_shell("rigcal series profile --lut neutral --from 1,1 --to 700,1 a.png"),
                    "runs off");
}
END_TEST

START_TEST(bad_questions_are_refused)
{
    write_pair((rc_test_pose){0});
    rc_test_refused(rc_test_shell("rigcal series steady " WITH_CLASSES " a.png"), "at least 2 frames");
    rc_test_refused(rc_test_shell("rigcal series steady --lut neutral a.png b.png"),
                    "--regions or --classes");
    rc_test_refused(rc_test_shell("rigcal series steady --classes regions.json --lut neutral a.png b.png"),
                    "give it as --regions");
    rc_test_refused(rc_test_shell("rigcal series ladder " WITH_CLASSES " a.png b.png --studio a.png"),
                    "one for each rung");
    rc_test_write("classes.json", "{\"game\": {\"hair\": {" CAP ", \"seed\": [48, 39, 31]}}}");
    rc_test_refused(rc_test_shell("rigcal series ladder " WITH_CLASSES " a.png b.png"), "\"seed_box\"");
    rc_test_write("classes.json", "{\"game\": {\"hair\": {" CAP "}}}");
    rc_test_refused(rc_test_shell("rigcal series match " WITH_CLASSES " a.png b.png"),
                    "game.hair: expected either");
}
END_TEST

START_TEST(the_manuals_examples_run)
{
    write_pair((rc_test_pose){.shift = {4, 3}});
    rc_test_output(
        "rigcal lut convert neutral -o grade.bin && mkdir burst ladder studio && cp a.png b.png burst && "
        "cp a.png b.png ladder && cp a.png b.png studio && cp a.png noon.png && cp b.png midnight.png");
    ASSERT_CONTAINS(rc_test_run_manual("series.md"), "Steady: ");
}
END_TEST

RC_SUITE(series, classes_hold_their_own_material_only, motion_alone_is_steady,
         a_change_of_exposure_is_measured_in_full, frames_that_differ_only_in_pose_match,
         an_ambient_lifts_every_percentile_by_its_own_light, a_ladder_gives_each_rung_over_the_first,
         a_ladder_sets_the_studios_exposure_apart_from_its_hair,
         the_shadow_and_the_metal_each_bound_the_ambient, highlights_leave_out_clipped_pixels,
         a_profile_interpolates_in_scene_linear, frames_that_cannot_answer_are_refused,
         bad_questions_are_refused, the_manuals_examples_run)
