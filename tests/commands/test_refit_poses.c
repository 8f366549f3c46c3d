/* V as the game shows her, against one frontal Studio folder or none. */
#include "support/sessions.h"

#include <stdio.h>

/* The project's marks, for clean frames and for those with the flaws of real ones. */
static const rc_test_limits CLEAN = {0.06, 0.08, 0.06, 1.5}, FLAWED = {0.10, 0.15, 0.06, 1.5};

static void synth(const char *options)
{
    char all[200];
    snprintf(all, sizeof all, "--samples 1 --force %s", options);
    rc_test_synth(all);
}

static const cJSON *assert_refits(const char *options, rc_test_limits within)
{
    synth(options);
    const cJSON *fit = rc_test_assert_recovered("", within);
    rc_test_assert_intervals_hold(fit);
    return fit;
}

static void assert_pose(const cJSON *fit, const char *in_fit, const char *in_synth, double within_deg)
{
    const cJSON *found = rc_test_item(fit, in_fit),
                *drawn = rc_test_item(rc_test_json(rc_test_read("s/synth.json", NULL)), in_synth);
    ck_assert_double_eq_tol(rc_test_number(found, "turn"), rc_test_number(drawn, "head_turn"), within_deg);
    ck_assert_double_eq_tol(rc_test_number(found, "pitch"), rc_test_number(drawn, "pitch"), within_deg);
    ck_assert_double_eq_tol(rc_test_number(found, "roll"), rc_test_number(drawn, "roll"), within_deg);
}

START_TEST(one_frontal_folder_serves_a_turn_of_45_degrees_either_way)
{
    assert_refits("--seed 211 --turns -45", CLEAN);
    assert_refits("--seed 212 --turns 45", CLEAN);
}
END_TEST

START_TEST(the_idle_is_solved_and_a_stated_turn_does_not_override_it)
{
    const cJSON *fit = assert_refits("--seed 213 --turns -25,10 --pose 5 --menu --state-turns", CLEAN);
    assert_pose(fit, "captures/0", "captures/face", CLEAN.yaw_deg);
    assert_pose(fit, "captures/1", "captures/hair", CLEAN.yaw_deg);
}
END_TEST

START_TEST(the_darkest_skin_refits)
{
    assert_refits("--seed 214 --skin 1", CLEAN);
}
END_TEST

START_TEST(a_blink_and_a_smile_are_ordinary)
{
    assert_refits("--seed 215 --blink 1 --smile 0.5", FLAWED);
}
END_TEST

START_TEST(hair_over_the_face_needs_no_mask)
{
    assert_refits("--seed 216 --hair 0.8 --any-v", FLAWED);
}
END_TEST

START_TEST(dim_frames_through_a_toe_refit)
{
    assert_refits("--seed 217 --lut standin-vanilla --gain fills=0.88 --exposure 0.6", CLEAN);
}
END_TEST

START_TEST(so_does_dark_skin_whose_solos_are_nearly_black)
{
    rc_test_write("dim.json",
                  "{\"gains\": {\"Main_Face\": 1.25, \"Fill_Upper\": 0.35, \"Fill_Base\": 0.35, "
                  "\"Fill_Left\": 0.35, \"Fill_Lower\": 0.35}, \"exposure\": 0.12, \"yawOffset\": 10}");
    assert_refits("--seed 231 --skin 0.9 --lut standin-vanilla --rendered-with dim.json --gain key=1.6 "
                  "--gain fills=0.8 --exposure 0.6 --yaw 15",
                  CLEAN);
}
END_TEST

START_TEST(a_cropped_frame_refits_and_is_known_for_one)
{
    ck_assert(cJSON_IsTrue(
        rc_test_item(assert_refits("--seed 218 --crop 0.2 --menu", FLAWED), "captures/0/cropped")));
}
END_TEST

START_TEST(another_skin_shader_is_set_aside)
{
    const cJSON *fit =
        assert_refits("--seed 222 --scatter 5 --roughness -0.08 --contrast 0.2 --casting 1", FLAWED);
    ck_assert_double_gt(rc_test_number(fit, "shading/contrast"), 0.1);
    ck_assert_double_lt(rc_test_number(fit, "rms/with_shading"), rc_test_number(fit, "rms/after"));
}
END_TEST

START_TEST(a_yaw_far_from_the_old_one_is_found)
{
    assert_refits("--seed 219 --yaw -35", FLAWED);
    assert_refits("--seed 220 --yaw 60", FLAWED);
}
END_TEST

START_TEST(landmarks_that_slipped_or_are_missing_change_neither_the_pose_nor_the_intervals)
{
    synth("--seed 223 --captures 1");
    const cJSON *exact = rc_test_fit("");
    const char *edits[] = {".game.landmarks[][0] += 8 | .game.landmarks.chin[1] -= 6",
                           "del(.game.landmarks.mouth, .game.landmarks.chin)",
                           "del(.studio.landmarks.mouth, .studio.landmarks.chin)"};
    rc_test_output("cp s/face/regions.json exact.json");
    for (size_t i = 0; i < RC_COUNT(edits); i++) {
        rc_test_output("jq '%s' exact.json >s/face/regions.json", edits[i]);
        const cJSON *fit = rc_test_assert_recovered("", CLEAN);
        ck_assert_double_eq_tol(rc_test_number(fit, "captures/0/turn"),
                                rc_test_number(exact, "captures/0/turn"), 0.5);
        ASSERT_CLOSE(
            rc_test_number(fit, "intervals/Main_Face/1") - rc_test_number(fit, "intervals/Main_Face/0"),
            rc_test_number(exact, "intervals/Main_Face/1") - rc_test_number(exact, "intervals/Main_Face/0"),
            0.1);
    }
}
END_TEST

static void assert_exposure_is_kept(const cJSON *fit, double old)
{
    rc_test_assert_intervals_hold(fit);
    ck_assert_double_eq(rc_test_number(fit, "calibration/exposure"), old);
    ck_assert_ptr_null(rc_test_item(fit, "intervals/exposure"));
    ASSERT_CONTAINS(rc_test_string(fit, "notes/1"), "albedo");
}

START_TEST(the_built_in_head_stands_in_and_keeps_the_exposure)
{
    const char *sessions[] = {"--seed 213 --turns -25,10 --pose 5 --menu --yaws none",
                              "--seed 214 --skin 1 --yaws none"};
    for (size_t i = 0; i < RC_COUNT(sessions); i++) {
        synth(sessions[i]);
        const cJSON *fit = rc_test_fit("--mesh head");
        ck_assert_str_eq(rc_test_string(fit, "captures/0/face"), "head");
        assert_exposure_is_kept(fit, 1);
    }
}
END_TEST

START_TEST(so_does_a_mesh_with_no_texture_in_bind_pose)
{
    synth("--seed 224 --menu --write-mesh --yaws none");
    rc_test_output(
        "awk '$1 == \"v\" { $3 += 0.05 } $1 !~ /mtl/' s/head.obj >plain.obj && "
        "jq '(.. | arrays | select(length == 3))[1] += 0.05' s/head.landmarks.json >plain.landmarks.json");
    rc_test_edit("s/session.json", ".rendered_with.exposure = 0.7");
    assert_exposure_is_kept(rc_test_fit("--mesh plain.obj"), 0.7);
    rc_test_output("rm plain.landmarks.json");
    assert_exposure_is_kept(rc_test_fit("--mesh plain.obj"), 0.7);
}
END_TEST

START_TEST(the_result_does_not_depend_on_the_starting_table)
{
    synth("--seed 225 --menu --write-mesh --yaws none");
    rc_test_write("far.json", "{\"gains\": {\"Main_Face\": 0.5}, \"exposure\": 1, \"yawOffset\": -40}");
    const char *sources[] = {"s/head.obj", "head"}, *starts[] = {"shipped", "none", "far.json"};
    for (size_t m = 0; m < RC_COUNT(sources); m++) {
        const cJSON *fits[RC_COUNT(starts)];
        for (size_t i = 0; i < RC_COUNT(starts); i++) {
            char options[100];
            snprintf(options, sizeof options, "--mesh %s --rendered-with %s", sources[m], starts[i]);
            fits[i] = rc_test_fit(options);
            rc_test_assert_intervals_hold(fits[i]);
            /* Within a quarter of the interval's width, which is one standard deviation. */
            const char *names[][2] = {{"calibration/gains/Main_Face", "intervals/Main_Face"},
                                      {"calibration/gains/Fill_Upper", "intervals/Fill_Upper"},
                                      {"calibration/yawOffset", "intervals/yawOffset"}};
            for (size_t k = 0; k < RC_COUNT(names); k++) {
                const cJSON *interval = rc_test_item(fits[0], names[k][1]);
                ck_assert_double_eq_tol(rc_test_number(fits[i], names[k][0]),
                                        rc_test_number(fits[0], names[k][0]),
                                        (rc_test_number(interval, "1") - rc_test_number(interval, "0")) / 4);
            }
        }
    }
}
END_TEST

START_TEST(a_bare_folder_is_fitted_with_its_studio_folder_and_without)
{
    assert_refits("--seed 221 --bare --menu", CLEAN);
    rc_test_output("test ! -e s/session.json && rm -r s/studio-face");
    const cJSON *fit = rc_test_fit("");
    rc_test_assert_intervals_hold(fit);
    ASSERT_CONTAINS(rc_test_string(fit, "notes/0"), "draw her in the Studio with");
}
END_TEST

START_TEST(a_regression_test_is_two_lines)
{
    rc_test_output("rigcal synth -o s --imperfect\n"
                   "rigcal fit s --expect s/truth.json");
    ck_assert_int_eq(rc_test_shell("rigcal fit s --expect shipped").exit_code, 1);
}
END_TEST

START_TEST(intervals_hold_on_dark_skin_under_hair)
{
    const char *sessions[] = {"--seed 7 --skin 1 --hair 1", "--seed 9 --skin 0.9 --hair 0.9",
                              "--seed 7 --skin 1 --lut standin-vanilla --grain 2"};
    for (size_t i = 0; i < RC_COUNT(sessions); i++) {
        char options[160];
        snprintf(options, sizeof options,
                 "--any-v --menu --gain key=1.6 --gain fills=0.55 --exposure 0.85 --yaw 14 %s", sessions[i]);
        synth(options);
        rc_test_assert_intervals_hold(rc_test_fit(""));
    }
}
END_TEST

RC_SUITE(refit_poses, one_frontal_folder_serves_a_turn_of_45_degrees_either_way,
         the_idle_is_solved_and_a_stated_turn_does_not_override_it, the_darkest_skin_refits,
         a_blink_and_a_smile_are_ordinary, hair_over_the_face_needs_no_mask, dim_frames_through_a_toe_refit,
         so_does_dark_skin_whose_solos_are_nearly_black, a_cropped_frame_refits_and_is_known_for_one,
         another_skin_shader_is_set_aside, a_yaw_far_from_the_old_one_is_found,
         landmarks_that_slipped_or_are_missing_change_neither_the_pose_nor_the_intervals,
         the_built_in_head_stands_in_and_keeps_the_exposure, so_does_a_mesh_with_no_texture_in_bind_pose,
         the_result_does_not_depend_on_the_starting_table,
         a_bare_folder_is_fitted_with_its_studio_folder_and_without, a_regression_test_is_two_lines,
         intervals_hold_on_dark_skin_under_hair)
