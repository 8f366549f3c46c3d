/* Planted calibrations come back from synthetic sessions, through the command. */
#include "support/sessions.h"

#include "formats/image/frame_file.h"
#include <stdlib.h>

/* The project's marks: with one renderer on both sides; with a mesh and no Studio frames; with the flaws of
 * real frames. */
static const rc_test_limits SAME_RENDERER = {0.05, 0.10, 0.02, 1}, FROM_MESH = {0.08, 0.15, 0.06, 1.5},
                            FLAWED = {0.10, 0.15, 0.06, 1.5};

START_TEST(the_example_refits)
{
    rc_test_copy_example();
    const cJSON *fit = rc_test_assert_recovered("", SAME_RENDERER);
    ck_assert_str_eq(rc_test_string(fit, "verdict"), "good");
    ck_assert_double_lt(rc_test_number(fit, "rms/after"), rc_test_number(fit, "rms/before") / 3);
}
END_TEST

START_TEST(both_rigs_and_every_grade_and_head_refit)
{
    const char *cases[] = {"--seed 101 --rig male --lut standin-vanilla",
                           "--seed 102 --lut standin-preem --rendered-with none",
                           "--seed 103 --rig male --lut neutral --exposure 0.6 --yaw -8"};
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        rc_test_output("rm -rf s");
        rc_test_synth(cases[i]);
        rc_test_assert_recovered("", SAME_RENDERER);
    }
}
END_TEST

START_TEST(the_result_does_not_depend_on_the_threads)
{
    rc_test_copy_example();
    const char *commands[] = {"fit s", "fit s --mesh head --compare", "shares s"};
    for (size_t i = 0; i < RC_COUNT(commands); i++)
        rc_test_output(
            "for n in 1 5; do rigcal %s --format json --threads $n >$n.json || exit; done; cmp 1.json 5.json",
            commands[i]);
}
END_TEST

START_TEST(landmarks_in_the_game_frame_are_enough)
{
    rc_test_copy_example();
    rc_test_edit("s/face/regions.json", "{game: {landmarks: .game.landmarks}}");
    rc_test_edit("s/hair/regions.json", "{game: {landmarks: .game.landmarks}}");
    rc_test_assert_recovered("", SAME_RENDERER);
}
END_TEST

START_TEST(landmarks_that_all_slipped_far_are_made_good)
{
    rc_test_copy_example();
    rc_test_edit("s/face/regions.json", ".studio.landmarks[][0] += 14");
    rc_test_assert_recovered("", SAME_RENDERER);
}
END_TEST

START_TEST(yaw_is_fitted_without_trial_frames_and_some_are_asked_for)
{
    rc_test_synth("--seed 104 --yaw 16 --yaws none");
    rc_test_assert_recovered("", FLAWED);
    ASSERT_CONTAINS(rc_test_output("rigcal fit s"), "--yaws -30,-20,-10"); /* 16° less V's 36° */
}
END_TEST

START_TEST(solos_at_other_yaws_are_used)
{
    rc_test_synth("--seed 105 --yaw 18 --yaws none --solo-yaws -30");
    ck_assert_double_eq(rc_test_number(rc_test_assert_recovered("", SAME_RENDERER), "captures/0/trial_yaws"),
                        1);
}
END_TEST

START_TEST(a_mesh_beside_the_solos_gives_the_shadows_at_other_yaws)
{
    /* Dark skin on a toe, whose solos alone give the roughest shape. */
    rc_test_synth("--seed 106 --yaw 18 --yaws none --write-mesh --skin 0.8 --lut standin-vanilla");
    const double without = rc_test_number(rc_test_fit(""), "rms/with_shading");
    rc_test_edit("s/session.json", ".mesh = \"head.obj\"");
    const cJSON *fit = rc_test_assert_recovered("", SAME_RENDERER);
    ck_assert_str_eq(rc_test_string(fit, "captures/0/face"), "solos");
    ck_assert_double_lt(rc_test_number(fit, "rms/with_shading"), 0.75 * without);
    ck_assert_int_gt(cJSON_GetArraySize(rc_test_item(rc_test_fit("--mesh s/head.obj"), "regions")), 20);
}
END_TEST

START_TEST(a_mesh_needs_no_studio_frames_and_gives_the_camera)
{
    rc_test_synth("--seed 107 --menu --write-mesh --turns 0,25 --yaws none");
    rc_test_output("rm -r s/studio-face");
    rc_test_edit("s/session.json", "del(.rendered_with, .captures[].studio)");
    const cJSON *fit = rc_test_assert_recovered("--mesh s/head.obj", FROM_MESH);
    ASSERT_CLOSE(rc_test_number(fit, "captures/0/solved_distance"), 1.2, 0.01);
    ASSERT_CLOSE(rc_test_number(fit, "captures/1/solved_distance"), 2.0, 0.01);
    ck_assert_double_eq_tol(rc_test_number(fit, "captures/1/solved_turn"), 25, 0.5);
}
END_TEST

START_TEST(the_game_may_have_another_grade)
{
    rc_test_synth("--seed 108 --game-lut standin-vanilla");
    rc_test_assert_recovered("", SAME_RENDERER);
}
END_TEST

START_TEST(solos_may_be_openexr_and_the_game_frame_jpeg)
{
    rc_test_synth("--seed 1 --captures 1 --yaws none");
    rc_test_output("rm -r s/studio-face; rigcal render --size 660x432 --calibration shipped --samples 4 "
                   "--solo --yaws -30,-20,-10 --exr -o s/studio-face");
    rc_frame frame;
    rc_bytes jpeg;
    ASSERT_OK(rc_frame_load(&frame, "s/face/game.png", NULL, &err));
    ASSERT_OK(rc_frame_encode_jpeg(&jpeg, &frame, 90, &err));
    rc_test_write_bytes("s/face/Game Frame.JPG", jpeg.data, jpeg.size);
    rc_frame_free(&frame);
    rc_bytes_free(&jpeg);
    rc_test_edit("s/session.json", ".captures[0].game = \"face\\\\game frame.jpg\"");
    ck_assert(cJSON_IsTrue(rc_test_item(rc_test_assert_recovered("", SAME_RENDERER), "captures/0/lossy")));
}
END_TEST

START_TEST(solos_of_another_v_explain_the_ratio_to_a_before_frame)
{
    rc_test_synth("--seed 109 --other-v --orbited --boxes");
    rc_test_assert_recovered("", FLAWED);
    rc_test_synth("--seed 109 --other-v --force");
    rc_test_output("rigcal fit s --expect s/truth.json");
}
END_TEST

START_TEST(a_version_1_session_with_orbited_folders_masks_and_boxes_refits)
{
    rc_test_synth("--seed 117 --orbited --boxes");
    ck_assert_ptr_nonnull(rc_test_item(rc_test_json(rc_test_read("s/hair/regions.json", NULL)), "game/mask"));
    rc_test_assert_recovered("", SAME_RENDERER);
    rc_test_assert_recovered("--boxes", FLAWED);
    rc_test_edit("s/session.json", "del(.captures[].turn)");
    rc_test_assert_recovered("", SAME_RENDERER);
}
END_TEST

START_TEST(a_burst_is_tracked_and_averaged)
{
    rc_test_synth("--seed 110 --burst 4 --grain 3 --menu");
    ck_assert_double_eq(rc_test_number(rc_test_assert_recovered("", FLAWED), "captures/0/frames"), 4);
}
END_TEST

START_TEST(a_displaced_fringe_is_rejected)
{
    rc_test_synth("--seed 111 --fringe 1");
    ck_assert_double_gt(rc_test_number(rc_test_assert_recovered("", FLAWED), "captures/0/strands"), 0.03);
}
END_TEST

START_TEST(a_changed_highlight_is_found_among_all_the_lights)
{
    rc_test_synth("--seed 112 --menu --gain Highlight_Right=1.8");
    const cJSON *fit = rc_test_fit("--free all");
    ASSERT_CLOSE(rc_test_number(fit, "calibration/gains/Highlight_Right"), 1.8, 0.2);
    ck_assert_str_eq(rc_test_string(fit, "undetermined/0"), "Main_Feet");
    ck_assert_ptr_null(rc_test_item(fit, "intervals/Main_Feet"));
}
END_TEST

START_TEST(intervals_hold_on_a_slice_of_flawed_sessions)
{
    /* At 95 %, five or more misses in 24 happen once in 170 slices. */
    const char *table = rc_test_output("\"$RIGCAL_SOURCE/scripts/coverage.sh\" 6 1001 | awk -F'|' '/%%/ && "
                                       "NF > 3 { sum += $3 } END { print sum / 4 }'");
    ck_assert_double_gt(strtod(table, NULL), 100 * 19.5 / 24);
}
END_TEST

static const char *best_model(const char *options)
{
    /* Under the wrong model the fit itself may be poor, and the ranking is still printed. */
    const rc_test_run run = rc_test_shell("rigcal fit s --compare --format json %s", options);
    ck_assert_msg(run.exit_code <= 1, "%.1500s", run.errors);
    return rc_test_string(rc_test_json(run.out), "compare/models/0/model");
}

START_TEST(comparing_finds_the_games_cone_reading)
{
    rc_test_synth("--seed 113 --captures 1 --cone half --exposure 0.6");
    ck_assert_str_eq(best_model(""), "cone half");
}
END_TEST

START_TEST(comparing_finds_the_games_lut)
{
    rc_test_synth("--seed 114 --captures 1 --game-lut standin-preem");
    rc_test_edit("s/session.json", "del(.captures[].game_lut, .game_lut)");
    ck_assert_str_eq(best_model("--luts standin-vanilla standin-preem"), "game LUT standin-preem");
}
END_TEST

START_TEST(comparing_with_a_mesh_finds_the_quality_level)
{
    rc_test_synth("--seed 115 --captures 1 --quality ultra --write-mesh --yaws none");
    const char *best = best_model("--mesh s/head.obj"); /* at that level, every light casts a soft shadow */
    ck_assert_msg(strstr("every light casts; soft shadows", best), "%s", best);
}
END_TEST

START_TEST(comparing_says_when_it_cannot_choose)
{
    rc_test_copy_example();
    const char *summary = rc_test_string(rc_test_fit("--compare"), "compare/summary");
    ASSERT_CONTAINS(summary, "cannot choose");
    ck_assert_ptr_null(strstr(summary, "old calibration"));
}
END_TEST

START_TEST(every_vector_width_gives_the_same_table)
{
    rc_test_copy_example();
    const cJSON *widest = rc_test_fit("");
    for (int lanes = 4; lanes <= 8; lanes *= 2) {
        const cJSON *fit = rc_test_json(rc_test_output("RIGCAL_LANES=%d rigcal fit s --format json", lanes));
        /* Rounding may move a point in or out of the skin; this is a tenth of the intervals' half-widths. */
        ASSERT_CLOSE(rc_test_number(fit, "calibration/gains/Main_Face"),
                     rc_test_number(widest, "calibration/gains/Main_Face"), 0.007);
        ASSERT_CLOSE(rc_test_number(fit, "calibration/gains/Fill_Upper"),
                     rc_test_number(widest, "calibration/gains/Fill_Upper"), 0.007);
        ck_assert_double_eq_tol(rc_test_number(fit, "calibration/yawOffset"),
                                rc_test_number(widest, "calibration/yawOffset"), 0.2);
    }
}
END_TEST

RC_SUITE(refit, the_example_refits, both_rigs_and_every_grade_and_head_refit,
         the_result_does_not_depend_on_the_threads, landmarks_in_the_game_frame_are_enough,
         landmarks_that_all_slipped_far_are_made_good,
         yaw_is_fitted_without_trial_frames_and_some_are_asked_for, solos_at_other_yaws_are_used,
         a_mesh_beside_the_solos_gives_the_shadows_at_other_yaws,
         a_mesh_needs_no_studio_frames_and_gives_the_camera, the_game_may_have_another_grade,
         solos_may_be_openexr_and_the_game_frame_jpeg, solos_of_another_v_explain_the_ratio_to_a_before_frame,
         a_version_1_session_with_orbited_folders_masks_and_boxes_refits, a_burst_is_tracked_and_averaged,
         a_displaced_fringe_is_rejected, a_changed_highlight_is_found_among_all_the_lights,
         intervals_hold_on_a_slice_of_flawed_sessions, comparing_finds_the_games_cone_reading,
         comparing_finds_the_games_lut, comparing_with_a_mesh_finds_the_quality_level,
         comparing_says_when_it_cannot_choose, every_vector_width_gives_the_same_table)
