#include "support/support.h"

#include "commands/fit/report/review.h"
#include <stdlib.h>
#include <unistd.h>

/* Far from the Studio's key of 1.25, fills of 0.35, exposure of 1 and yaw of 10. */
#define PLANTED "--calibration shipped --gain key=2.2,fills=0.9 --exposure 1.2 --yaw 16"
#define SYNTH "rigcal synth -o s --orbited --boxes --size 960x540 --studio-size 660x432 "

static rc_refit *refit;
static rc_review review;

static void review_session(const char *options, const char *mesh)
{
    rc_test_output(SYNTH PLANTED " %s", options);
    rc_refit_params params = {.survey = RC_SURVEY_DEFAULTS};
    params.survey.mesh = mesh;
    ASSERT_OK(rc_refit_session(&refit, "s", &params, &err));
    ASSERT_OK(rc_refit_review(&review, refit, &err));
}

/* The mean difference from the game's face, in codes, over the middle of the portrait, which is all V. */
static double codes_from_game(const rc_portrait *portrait, rc_face face)
{
    const rc_frame *game = &portrait->faces[RC_FACE_GAME];
    int sum = 0, count = 0;
    for (int y = game->height * 4 / 10; y < game->height * 8 / 10; y++)
        for (int x = game->width * 4 / 10; x < game->width * 6 / 10; x++)
            for (int c = 0; c < 3; c++, count++)
                sum += abs(((const uint8_t *)rc_frame_at(game, x, y))[c] -
                           ((const uint8_t *)rc_frame_at(&portrait->faces[face], x, y))[c]);
    return (double)sum / count;
}

/* The game's frame is drawn under the planted table. Two resolutions of its edges leave a few codes. */
static void assert_after_is_the_game(double most_codes)
{
    for (size_t p = 0; p < review.portrait_count; p++) {
        ck_assert_double_lt(codes_from_game(&review.portraits[p], RC_FACE_AFTER), most_codes);
        ck_assert_double_gt(codes_from_game(&review.portraits[p], RC_FACE_BEFORE), 15);
    }
    rc_refit_free(refit);
}

START_TEST(the_relit_face_is_the_games)
{
    review_session("", NULL);
    ck_assert_uint_eq(review.portrait_count, 2);
    assert_after_is_the_game(3);
}
END_TEST

START_TEST(without_trial_frames_the_surface_turns_the_light)
{
    review_session("--captures 1 --yaws none", NULL);
    assert_after_is_the_game(4); /* shadows stay where the solos have them */
}
END_TEST

START_TEST(every_face_is_shown_through_the_games_grade)
{
    review_session("--captures 1 --game-lut standin-vanilla", NULL);
    assert_after_is_the_game(3);
}
END_TEST

START_TEST(the_drawn_face_is_the_games)
{
    review_session("--captures 1 --write-mesh", "s/head.obj");
    assert_after_is_the_game(3);
}
END_TEST

START_TEST(the_error_falls_all_the_way_to_the_planted_yaw)
{
    review_session("--captures 1", NULL);
    const rc_yaw_profile *profile = &review.yaw_profile;
    ck_assert_uint_ge(profile->count, 10);
    for (const rc_yaw_step *step = profile->steps + 1; step < profile->steps + profile->count; step++)
        if (fabs(step[-1].yaw_deg - 16) > 1 || fabs(step->yaw_deg - 16) > 1)
            ck_assert_msg((step->rms < step[-1].rms) == (step->yaw_deg < 17), "at %g°", step->yaw_deg);
    rc_refit_free(refit);
}
END_TEST

START_TEST(shares_weigh_each_light_by_its_gain_and_luminance)
{
    float linear[] = {1, 1, 1, 0, 1, 0, 9, 9, 9}; /* a white light, a green one, and the ambient */
    const rc_evidence evidence = {.shares = {1, 2, 1, .yaw_step_deg = 10, .linear = linear}};
    double shares[2];
    rc_review_shares(shares, &evidence, 0, &(rc_calibration){.gains = {1, 2}, .exposure = 3});
    ck_assert_double_eq_tol(shares[0], 1 / (1 + 2 * 0.7152), 1e-9);
    ck_assert_double_eq_tol(shares[1], 1 - shares[0], 1e-9);
}
END_TEST

START_TEST(a_report_changes_no_number)
{
    ck_assert_str_eq(rc_test_output("rigcal fit \"$RIGCAL_SOURCE/captures.example\" --format json"),
                     rc_test_output("rigcal fit \"$RIGCAL_SOURCE/captures.example\" --format json "
                                    "--report r.html && test -s r.html"));
}
END_TEST

START_TEST(a_failure_to_write_one_file_leaves_the_others_alone)
{
    rc_test_write("r.html", "old");
    rc_test_refused(
        rc_test_shell("rigcal fit \"$RIGCAL_SOURCE/captures.example\" --report r.html -o no/t.ts"),
        "no/t.ts");
    rc_test_refused(
        rc_test_shell("rigcal fit \"$RIGCAL_SOURCE/captures.example\" --report no/r.html -o t.ts"),
        "no/r.html");
    ck_assert_str_eq(rc_test_output("ls -A | grep -E 'tmp|ts$|html$'; cat r.html"), "r.html\nold");
}
END_TEST

START_TEST(a_poor_fit_gets_a_report_and_no_table)
{
    rc_test_output(SYNTH "--captures 1 --gain rims=8,highlights=6,mains=0.1");
    ck_assert_int_eq(rc_test_shell("rigcal fit s --free none --report r.html -o t.ts").exit_code, 1);
    ck_assert_int_ne(access("t.ts", F_OK), 0);
    const char *page = rc_test_read("r.html", NULL);
    ASSERT_CONTAINS(page, "<h1>A poor fit</h1>");
    ck_assert_ptr_null(strstr(page, "export const CREATOR_CALIBRATION"));
}
END_TEST

START_TEST(a_report_is_never_written_over_source_code)
{
    rc_test_refused(rc_test_shell("rigcal fit s --report creator-lighting.ts"), "takes a .html file");
}
END_TEST

RC_SUITE(review, the_relit_face_is_the_games, without_trial_frames_the_surface_turns_the_light,
         every_face_is_shown_through_the_games_grade, the_drawn_face_is_the_games,
         the_error_falls_all_the_way_to_the_planted_yaw, shares_weigh_each_light_by_its_gain_and_luminance,
         a_report_changes_no_number, a_failure_to_write_one_file_leaves_the_others_alone,
         a_poor_fit_gets_a_report_and_no_table, a_report_is_never_written_over_source_code)
