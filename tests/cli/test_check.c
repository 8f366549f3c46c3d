#include "support/support.h"

#include "formats/image/frame_file.h"
#include "support/chart.h"

enum { FOREHEAD, CHEEK_LEFT, CHEEK_RIGHT, CHIN, HAIR, HAIR_RIM, BROW, LASH, NOSE_SHADOW, BACKGROUND, TILES };

typedef struct {
    rc_linear_rgb tiles[TILES];
} chart;

static const chart face = {{{0.3, 0.2, 0.16},
                            {0.45, 0.3, 0.24},
                            {0.09, 0.06, 0.048},
                            {0.24, 0.16, 0.128},
                            {0.1, 0.05, 0.02},
                            {0.2, 0.2, 0.3},
                            {0.06, 0.035, 0.02},
                            {0.03, 0.02, 0.012},
                            {0.015, 0.01, 0.008},
                            {0, 0, 0}}};

static void save_charts(const char *lut, chart studio, double game_exposure)
{
    rc_test_save_chart("game.png", lut, face.tiles, TILES, game_exposure);
    rc_test_save_chart("studio.png", lut, studio.tiles, TILES, 1);
    rc_test_write(
        "p.json",
        "{\"units\": \"pixels\", \"game\": {\"forehead\": [0, 0, 20, 20], \"cheek_left\": [20, 0, 20, 20],"
        "\"cheek_right\": [40, 0, 20, 20], \"chin\": [60, 0, 20, 20], \"hair_crown\": [80, 0, 20, 20],"
        "\"hair_rim_left\": [100, 0, 20, 20], \"brow_left\": [120, 0, 20, 20], \"lash_left\": [140, 0, 20, "
        "20],"
        "\"nose_shadow\": [160, 0, 20, 20], \"background\": [180, 0, 20, 20]}}");
}

#define CHECK "rigcal check --game game.png --studio studio.png --patches p.json "

static const cJSON *check(const char *options, int exit_code)
{
    const rc_test_run run = rc_test_shell(CHECK "--format json %s", options);
    ck_assert_msg(run.exit_code == exit_code, "exit %d: %s%.2500s", run.exit_code, run.errors, run.out);
    return rc_test_json(run.out);
}

/* The names of the marks that fail, each after a space. */
static const char *failures(const cJSON *result)
{
    static char names[256];
    names[0] = '\0';
    for (const cJSON *mark = rc_test_item(result, "marks")->child; mark; mark = mark->next)
        if (cJSON_IsFalse(rc_test_item(mark, "pass")))
            snprintf(names + strlen(names), sizeof names - strlen(names), " %s", mark->string);
    return names;
}

START_TEST(a_frame_against_itself_has_no_error)
{
    save_charts("standin-vanilla", face, 1);
    const cJSON *result = check("--lut standin-vanilla --k 0.7 --repeat game.png", 0);
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_item(result, "marks")), 9);
    ck_assert_double_eq(rc_test_number(result, "exposure"), 0.7);
    ck_assert_double_eq(rc_test_number(result, "marks/skin_delta_e/value"), 0);
    ck_assert_double_eq(rc_test_number(result, "marks/lash_hue/value"), 0);
    ck_assert_double_eq(rc_test_number(result, "marks/hair_ratio/game"),
                        rc_test_number(result, "marks/hair_ratio/studio"));
}
END_TEST

START_TEST(a_change_of_exposure_alone_passes_every_mark)
{
    static const char *const luts[] = {"neutral", "standin-vanilla", "standin-nova", "standin-preem"};
    for (size_t i = 0; i < 2 * RC_COUNT(luts); i++) {
        const double exposure = i % 2 ? 0.5 : 1.8;
        char options[64];
        snprintf(options, sizeof options, "--lut %s --k 2", luts[i / 2]);
        save_charts(luts[i / 2], face, exposure);
        /* The exposure comes through the grey axis, and the forehead is not grey. */
        ASSERT_CLOSE(rc_test_number(check(options, 0), "exposure"), 2 * exposure, 0.03);
    }
}
END_TEST

START_TEST(figures_under_the_neutral_grade_are_those_of_the_scene)
{
    /* 3 %: between its nodes, the neutral LUT only approximates LogC3's inverse. */
    save_charts("neutral", face, 1);
    const cJSON *result = check("--lut neutral", 0);
    const double skin = rc_luminance(0.3, 0.2, 0.16) * (1 + 1.5 + 0.3 + 0.8) / 4;
    ASSERT_CLOSE(rc_test_number(result, "marks/cheek_ratio/game"), 5, 0.03);
    ASSERT_CLOSE(rc_test_number(result, "marks/hair_ratio/game"), rc_luminance(0.1, 0.05, 0.02) / skin, 0.03);
    ASSERT_CLOSE(rc_test_number(result, "informational/nose_shadow_over_forehead"), 0.05, 0.03);
}
END_TEST

static const char *failures_with(int tile, rc_linear_rgb colour, int exit_code)
{
    chart studio = face;
    studio.tiles[tile] = colour;
    save_charts("neutral", studio, 1.5);
    return failures(check("--lut neutral", exit_code));
}

START_TEST(each_fault_fails_its_own_mark)
{
    ck_assert_str_eq(failures_with(CHEEK_RIGHT, (rc_linear_rgb){0.078, 0.052, 0.0416}, 1),
                     " cheek_ratio skin_delta_e");
    ck_assert_str_eq(failures_with(HAIR, (rc_linear_rgb){0.12, 0.06, 0.024}, 1), " hair_ratio");
    ck_assert_str_eq(failures_with(HAIR, (rc_linear_rgb){0.08, 0.056, 0.02}, 1), " hair_hue");
    ck_assert_str_eq(failures_with(BROW, (rc_linear_rgb){0.039, 0.039, 0.039}, 1), " brow_hue");
    ck_assert_str_eq(failures_with(LASH, (rc_linear_rgb){0.015, 0.01, 0.006}, 1), " lash_ratio");
    ck_assert_str_eq(failures_with(CHIN, (rc_linear_rgb){0.18, 0.18, 0.128}, 1), " skin_delta_e");
    ck_assert_str_eq(failures_with(HAIR_RIM, (rc_linear_rgb){0.5, 0.1, 0.1}, 0), "");
}
END_TEST

START_TEST(without_a_lut_ratios_at_another_exposure_get_no_verdict)
{
    save_charts("standin-nova", face, 2);
    const cJSON *result = check("", 0);
    ck_assert(cJSON_IsNull(rc_test_item(result, "exposure")));
    ck_assert(cJSON_IsNull(rc_test_item(result, "marks/cheek_ratio/pass")));
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_item(result, "needs_lut")), 8);
    ASSERT_CONTAINS(rc_test_output(CHECK), "give --lut: the exposure, cheek_ratio");
}
END_TEST

START_TEST(without_a_lut_ratios_at_the_same_exposure_are_judged)
{
    chart studio = face;
    studio.tiles[HAIR] = face.tiles[CHIN];
    save_charts("standin-nova", studio, 1);
    const cJSON *result = check("", 1);
    ck_assert_str_eq(failures(result), " hair_ratio");
    ck_assert_ptr_null(rc_test_item(result, "marks/skin_delta_e"));
}
END_TEST

START_TEST(black_and_clipped_frames_are_errors)
{
    save_charts("neutral", (chart){0}, 1);
    rc_test_refused(rc_test_shell(CHECK), "studio.png: the skin is black");
    rc_test_refused(rc_test_shell(CHECK "--lut neutral"), "studio.png: the skin is black");
    save_charts("neutral", face, 8);
    rc_test_refused(rc_test_shell(CHECK "--lut neutral"),
                    "game.png: the forehead patch (255 255 255) is clipped");
}
END_TEST

START_TEST(unusable_boxes_are_errors_and_leave_no_overlay)
{
    save_charts("neutral", face, 1);
    rc_test_write("p.json", "{\"units\": \"pixels\", \"game\": {\"chin\": [0, 0, 9, 9]}, \"studio\": "
                            "{\"chin\": [195, 0, 9, 9]}}");
    rc_test_refused(rc_test_shell(CHECK "--overlay o.png"), "p.json: studio.png: box \"chin\"");
    rc_test_write("p.json", "{\"units\": \"pixels\", \"game\": {\"chin\": [0, 0, 9, 9]}}");
    rc_test_refused(rc_test_shell(CHECK "--overlay o.png --lut neutral"),
                    "p.json: no patch is named \"forehead\"");
    rc_test_output("test ! -e o.png");
}
END_TEST

/* The example's game frame, `shift` pixels lower and `lift` codes brighter. */
static const cJSON *repeat_mark(int shift, int lift)
{
    rc_frame frame;
    ASSERT_OK(rc_frame_load(&frame, rc_test_source("captures.example/face/game.png"), NULL, &err));
    uint8_t *samples = frame.samples;
    const size_t row = 3 * (size_t)frame.width, size = row * (size_t)frame.height,
                 moved = row * (size_t)shift;
    memmove(samples + moved, samples, size - moved);
    for (size_t i = 0; i < size; i++)
        samples[i] = (uint8_t)rc_min_int(samples[i] + lift, 255);
    ASSERT_OK(rc_frame_save("repeat.png", &frame, &err));
    rc_frame_free(&frame);
    const rc_test_run run = rc_test_shell(
        "ln -s \"$RIGCAL_SOURCE\"/captures.example/* . && rigcal check --game face/game.png --studio "
        "studio-face/creator-all.png --regions face/regions.json --repeat repeat.png --overlay o.png "
        "--format json");
    ck_assert_msg(run.exit_code == 1, "%s", run.errors);
    ck_assert_int_eq(strstr(run.out, "rigcal series") != NULL, shift != 0);
    return rc_test_item(rc_test_json(run.out), "marks/repeat");
}

START_TEST(a_repeat_that_has_moved_says_so_and_points_to_series)
{
    const cJSON *mark = repeat_mark(6, 0);
    ck_assert(cJSON_IsTrue(rc_test_item(mark, "moved")));
    ck_assert_double_eq_tol(rc_test_number(mark, "moved_px"), 6, 0.5);
}
END_TEST

START_TEST(a_still_repeat_one_code_brighter_fails_and_has_not_moved)
{
    const cJSON *mark = repeat_mark(0, 1);
    ck_assert_double_eq_tol(rc_test_number(mark, "value"), 1, 1e-9);
    ck_assert(cJSON_IsFalse(rc_test_item(mark, "pass")));
    ck_assert(cJSON_IsFalse(rc_test_item(mark, "moved")));
}
END_TEST

RC_SUITE(check, a_frame_against_itself_has_no_error, a_change_of_exposure_alone_passes_every_mark,
         figures_under_the_neutral_grade_are_those_of_the_scene, each_fault_fails_its_own_mark,
         without_a_lut_ratios_at_another_exposure_get_no_verdict,
         without_a_lut_ratios_at_the_same_exposure_are_judged, black_and_clipped_frames_are_errors,
         unusable_boxes_are_errors_and_leave_no_overlay, a_repeat_that_has_moved_says_so_and_points_to_series,
         a_still_repeat_one_code_brighter_fails_and_has_not_moved)
