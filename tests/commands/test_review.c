#include "support/support.h"

#include <rigcal/report.h>
#include <stdlib.h>

/* Far from the Studio's key of 1.25, fills of 0.35, exposure of 1 and yaw of 10. */
#define PLANTED "--calibration shipped --gain key=2.2,fills=0.9 --exposure 1.2 --yaw 16"
#define SYNTH "rigcal synth -o s --size 960x540 --studio-size 660x432 --captures 1 "
#define FIT_EXAMPLE "rigcal fit \"$RIGCAL_SOURCE/captures.example\" "

static rc_refit *refit;
static rc_review review;

static void review_session(const char *options, const char *mesh, rc_names hold)
{
    rc_test_output(SYNTH PLANTED " %s", options);
    rc_refit_params params = {.survey = RC_SURVEY_DEFAULTS, .hold = hold};
    params.survey.mesh = mesh;
    ASSERT_OK(rc_refit_session(&refit, "s", &params, &err));
    ASSERT_OK(rc_refit_review(&review, refit, &err));
    ck_assert_uint_eq(review.portrait_count, 1);
}

typedef struct {
    double mean, size;
} code_gap;

/* A face's codes less the game's, over the middle of the portrait, which is all V. */
static code_gap codes_from_game(rc_portrait_side side)
{
    const rc_frame *game = &review.portraits[0].faces[RC_PORTRAIT_GAME],
                   *face = &review.portraits[0].faces[side];
    int sum = 0, sizes = 0, count = 0;
    for (int y = game->height * 35 / 100; y < game->height * 75 / 100; y++)
        for (int x = game->width * 4 / 10; x < game->width * 7 / 10; x++)
            for (int c = 0; c < 3; c++, count++) {
                const int gap = ((const uint8_t *)rc_frame_at(face, x, y))[c] -
                                ((const uint8_t *)rc_frame_at(game, x, y))[c];
                sum += gap;
                sizes += abs(gap);
            }
    return (code_gap){(double)sum / count, (double)sizes / count};
}

/* The game's frame is drawn under the planted table. Two resolutions of its edges leave a few codes. */
static void assert_after_is_the_game(double most_codes)
{
    ck_assert_double_lt(codes_from_game(RC_PORTRAIT_AFTER).size, most_codes);
    ck_assert_double_gt(codes_from_game(RC_PORTRAIT_BEFORE).size, 15);
    rc_refit_free(refit);
}

START_TEST(the_relit_face_is_the_games)
{
    review_session("--turns 0", NULL, (rc_names){0});
    assert_after_is_the_game(3);
}
END_TEST

START_TEST(frontal_solos_give_the_face_in_the_games_pose)
{
    review_session("--turns 36", NULL, (rc_names){0});
    assert_after_is_the_game(4); /* the solos hardly see the side of the nose */
}
END_TEST

START_TEST(every_face_is_shown_through_the_games_grade)
{
    review_session("--turns 0 --game-lut standin-vanilla", NULL, (rc_names){0});
    assert_after_is_the_game(3);
}
END_TEST

START_TEST(the_face_of_a_mesh_is_the_games)
{
    review_session("--turns 0 --yaws none --write-mesh", "s/head.obj", (rc_names){0});
    assert_after_is_the_game(3);
}
END_TEST

START_TEST(a_face_of_unknown_skin_is_as_bright_as_the_games_under_either_table)
{
    review_session("--turns 0 --yaws none", "head", (rc_names){0});
    /* The old table alone is over 15 codes darker. The stand-in has no dark brows, lashes or lips. */
    ck_assert_double_eq_tol(codes_from_game(RC_PORTRAIT_BEFORE).mean, 0, 8);
    ck_assert_double_eq_tol(codes_from_game(RC_PORTRAIT_AFTER).mean, 0, 8);
    rc_refit_free(refit);
}
END_TEST

START_TEST(the_error_falls_all_the_way_to_the_planted_yaw_though_another_is_held)
{
    review_session("", NULL, (rc_names){(const char *[]){"yaw"}, 1});
    const rc_yaw_profile *profile = &review.yaw_profile;
    ck_assert_uint_ge(profile->count, 10);
    for (const rc_yaw_step *step = profile->steps + 1; step < profile->steps + profile->count; step++)
        if (step->yaw_deg < 15 || step[-1].yaw_deg > 17)
            ck_assert_msg((step->rms < step[-1].rms) == (step->yaw_deg < 16), "at %g°", step->yaw_deg);
    rc_refit_free(refit);
}
END_TEST

START_TEST(a_program_writes_the_page)
{
    review_session("--yaws none", NULL, (rc_names){0});
    FILE *stream = fopen("r.html", "wb");
    ASSERT_OK(rc_fit_write_page(stream, refit, &review, NULL, &err));
    ck_assert_int_eq(fclose(stream), 0);
    ASSERT_CONTAINS(rc_test_read("r.html", NULL), "export const CREATOR_CALIBRATION");
    rc_refit_free(refit);
}
END_TEST

START_TEST(a_report_changes_no_number)
{
    ck_assert_str_eq(rc_test_output(FIT_EXAMPLE "--format json"),
                     rc_test_output(FIT_EXAMPLE "--format json --report r.html && test -s r.html"));
}
END_TEST

START_TEST(a_failure_to_write_one_file_leaves_the_others_alone)
{
    rc_test_write("r.html", "old");
    rc_test_refused(rc_test_shell(FIT_EXAMPLE "--report r.html -o no/t.ts"), "no/t.ts");
    rc_test_refused(rc_test_shell(FIT_EXAMPLE "--report no/r.html -o t.ts"), "no/r.html");
    ck_assert_str_eq(rc_test_output("ls -A | grep -E 'tmp|ts$|html$'; cat r.html"), "r.html\nold");
}
END_TEST

START_TEST(a_poor_fit_gets_a_report_and_no_table)
{
    rc_test_output(SYNTH "--yaws none --limited-range");
    ck_assert_int_eq(rc_test_shell("rigcal fit s --report r.html -o t.ts").exit_code, 1);
    rc_test_output("test ! -e t.ts");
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

RC_SUITE(review, the_relit_face_is_the_games, frontal_solos_give_the_face_in_the_games_pose,
         every_face_is_shown_through_the_games_grade, the_face_of_a_mesh_is_the_games,
         a_face_of_unknown_skin_is_as_bright_as_the_games_under_either_table,
         the_error_falls_all_the_way_to_the_planted_yaw_though_another_is_held, a_program_writes_the_page,
         a_report_changes_no_number, a_failure_to_write_one_file_leaves_the_others_alone,
         a_poor_fit_gets_a_report_and_no_table, a_report_is_never_written_over_source_code)
