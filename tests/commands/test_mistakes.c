/* Ordinary mistakes never give a wrong table. Fitting again after an update is in tests/cli/test_update.c. */
#include "support/sessions.h"

#include "formats/image/frame_file.h"
#include <stdio.h>

#define SOURCE                                                                                               \
    "export const CREATOR_CALIBRATION = Object.freeze({\n  fitted: \"old\",\n  gains: { Main_Face: 1.25, "   \
    "Fill_Upper: 0.35, Fill_Base: 0.35, Fill_Left: 0.35, Fill_Lower: 0.35, Rim_Top: 2.5 },\n  exposure: "    \
    "1,\n  yawOffset: 10,\n});\n"

static void synth(const char *options)
{
    char all[300];
    snprintf(all, sizeof all,
             "--force --samples 1 --menu --gain key=1.6 --gain fills=0.55 --exposure 0.85 --yaw 14 %s",
             options);
    rc_test_synth(all);
}

/* The rule. Either the fit fails, writes nothing and names `cause`; or its intervals hold the truth, and it
 * names `set_aside`. NULL rules that outcome out. Returns the result when a table was written. */
static const cJSON *assert_rule(const char *options, const char *cause, const char *set_aside)
{
    rc_test_write("source.ts", SOURCE);
    const rc_test_run run = rc_test_shell(
        "rm -f table.ts; rigcal fit s %s -o table.ts --update source.ts --format json >fit.json", options);
    const char *said = rc_test_output("jq -r '(.causes[] | .why, .cure), .notes[]' fit.json");
    if (run.exit_code == 0) {
        const cJSON *fit = rc_test_json(rc_test_read("fit.json", NULL));
        rc_test_assert_intervals_hold(fit);
        ck_assert_msg(set_aside, "a table was written, where \"%s\" should have been named", cause);
        ASSERT_CONTAINS(said, set_aside);
        rc_test_output("test -s table.ts");
        return fit;
    }
    ck_assert_msg(cause && run.exit_code <= 2, "exit %d: %.700s%.700s", run.exit_code, run.errors, said);
    ASSERT_CONTAINS(run.exit_code == 1 ? said : run.errors, cause);
    ck_assert_str_eq(rc_test_read("source.ts", NULL), SOURCE);
    rc_test_output("test ! -e table.ts");
    return NULL;
}

START_TEST(a_right_session_is_written_with_nothing_to_say_against_it)
{
    synth("");
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_item(assert_rule("", NULL, ""), "causes")), 0);
    ASSERT_CONTAINS(rc_test_read("source.ts", NULL), "Rim_Top: 2.5");
}
END_TEST

START_TEST(a_table_that_is_newer_than_the_frames_is_not_applied_twice)
{
    synth("--captures 1");
    assert_rule("--rendered-with s/truth.json", "rendered_with", NULL);
    rc_test_output("rm s/studio-face/creator-yaw*");
    assert_rule("--rendered-with s/truth.json", "rendered_with", NULL);
}
END_TEST

START_TEST(a_wrong_rendered_with_is_refused)
{
    synth("--captures 1 --yaws none");
    const char *edits[] = {".gains = {}", ".gains.Main_Face = 0.8", ".gains.Fill_Upper = 1"};
    for (size_t i = 0; i < RC_COUNT(edits); i++) {
        rc_test_output("jq '.rendered_with | %s' s/session.json >wrong.json", edits[i]);
        assert_rule("--rendered-with wrong.json", "rendered_with", NULL);
    }
}
END_TEST

START_TEST(so_is_one_with_every_light_off)
{
    rc_test_copy_example();
    rc_test_output("jq '{gains: [.lights[] | {(.name): 0}] | add, exposure: 1, yawOffset: 0}' "
                   "\"$RIGCAL_SOURCE/rigs/female.json\" >off.json");
    assert_rule("--mesh head --rendered-with off.json", "no light is on", NULL);
}
END_TEST

START_TEST(so_is_a_wrong_yaw_in_it_with_no_trial_frames)
{
    synth("--captures 1 --yaws none");
    rc_test_edit("s/session.json", ".rendered_with.yawOffset = 0");
    assert_rule("", "rendered_with", NULL);
}
END_TEST

START_TEST(a_mesh_that_faces_away_is_refused)
{
    synth("--captures 1 --yaws none --write-mesh");
    rc_test_output("awk '$1 == \"v\" { $2 = -$2; $4 = -$4 } $1 !~ /mtl/' s/head.obj >back.obj");
    assert_rule("--mesh back.obj", "no face was found on it", NULL);
}
END_TEST

START_TEST(the_studios_method_never_writes_a_table)
{
    rc_test_copy_example();
    assert_rule("--luminance --boxes", "--studio-method", NULL);
    assert_rule("--studio-method", "--studio-method only prints", NULL);
}
END_TEST

START_TEST(another_gamma_is_named)
{
    synth("--gamma 1.2");
    assert_rule("", "gamma", "gamma");
    synth("--gamma 0.8");
    assert_rule("", "gamma", "gamma");
}
END_TEST

START_TEST(so_is_a_gamma_a_little_under_1)
{
    synth("--gamma 0.85");
    assert_rule("", "gamma", "gamma");
}
END_TEST

START_TEST(limited_range_is_named)
{
    synth("--limited-range");
    assert_rule("", "16", "range");
}
END_TEST

START_TEST(another_lut_in_the_game_is_named)
{
    const char *luts[] = {"--game-lut standin-preem", "--game-lut standin-vanilla"};
    for (size_t i = 0; i < RC_COUNT(luts); i++) {
        synth(luts[i]);
        rc_test_edit("s/session.json", "del(.captures[].game_lut, .game_lut)");
        assert_rule("", "LUT", "LUT");
    }
}
END_TEST

START_TEST(a_vignette_is_set_aside)
{
    synth("--vignette 0.6");
    assert_rule("", NULL, "");
}
END_TEST

START_TEST(ambient_light_is_set_aside_and_named)
{
    synth("--ambient 0.3");
    assert_rule("", NULL, "ambient");
    synth("--ambient 0.08"); /* within what every fit allows for */
    assert_rule("", NULL, "");
}
END_TEST

START_TEST(a_bursts_faded_frame_is_left_out_and_named)
{
    synth("--captures 1 --burst 3 --fade 0.7");
    ck_assert_double_eq(rc_test_number(assert_rule("", NULL, "game-2.png"), "captures/0/frames"), 2);
    rc_test_edit("s/session.json", ".captures[0].game = [\"face/game-2.png\", \"face/game-0.png\"]");
    assert_rule("", "fade", "game-2.png");
}
END_TEST

START_TEST(captures_at_different_levels_are_refused)
{
    synth("--fade 0.325"); /* the other is then 48 % brighter */
    assert_rule("", "fade", NULL);
}
END_TEST

START_TEST(trial_frames_under_exchanged_names_are_refused)
{
    synth("--captures 1");
    const char *pairs[][2] = {{"-20", "-30"}, {"0", "20"}, {"10", "20"}};
    for (size_t i = 0; i < RC_COUNT(pairs); i++)
        for (int back = 0; back < 2; back++) {
            rc_test_output(
                "cd s/studio-face; a=creator-yaw%s.png b=creator-yaw%s.png; mv $a c; mv $b $a; mv c $b",
                pairs[i][0], pairs[i][1]);
            if (!back)
                assert_rule("", "creator-yaw", NULL);
        }
}
END_TEST

START_TEST(solos_at_another_yaw_from_an_older_table_are_refused)
{
    synth("--captures 1 --yaws none --solo-yaws -30 --rendered-with none");
    rc_test_output("mv s/studio-face/yaw-30 older");
    synth("--captures 1 --yaws -40");
    rc_test_output("mv older s/studio-face/yaw-30");
    assert_rule("", "yaw-30", NULL);
    rc_test_output("rm s/studio-face/creator-yaw-30.png");
    assert_rule("", "yaw-30", NULL);
}
END_TEST

START_TEST(copies_of_a_capture_narrow_no_interval)
{
    synth("--captures 1 --grain 2");
    const cJSON *one = rc_test_fit(""), *interval;
    rc_test_output("for i in {0..7}; do cp s/face/game.png s/face/$i.png; done");
    rc_test_edit(
        "s/session.json",
        ".captures = [range(8) as $i | .captures[0] | .name = \"c\\($i)\" | .game = \"face/\\($i).png\"]");
    const cJSON *eight = rc_test_item(assert_rule("", NULL, ""), "intervals");
    cJSON_ArrayForEach (interval, rc_test_item(one, "intervals")) {
        const cJSON *copied = rc_test_item(eight, interval->string);
        ASSERT_CLOSE(rc_test_number(copied, "1") - rc_test_number(copied, "0"),
                     rc_test_number(interval, "1") - rc_test_number(interval, "0"), 0.05);
    }
}
END_TEST

START_TEST(a_male_v_under_the_female_rig_is_named)
{
    synth("--rig male --write-mesh --yaws none");
    assert_rule("--rig female", "rig", NULL);
    assert_rule("--rig female --mesh s/head.obj", "--rig male", NULL);
    assert_rule("--mesh s/head.obj", NULL, "");
}
END_TEST

START_TEST(the_wrong_lut_with_a_mesh_is_named)
{
    synth("--write-mesh --yaws none");
    assert_rule("--mesh s/head.obj --lut standin-preem", "LUT", "LUT");
    assert_rule("--mesh s/head.obj --lut neutral", "LUT", "LUT");
}
END_TEST

START_TEST(left_out_fits_have_no_negative_gain_when_the_fills_are_off)
{
    synth("--gain fills=0 --grain 2 --turns 36,0");
    assert_rule("", NULL, "");
    const cJSON *gains =
        rc_test_json(rc_test_output("jq '[.captures[].left_out.calibration.gains[], .in_luminance.gains[], "
                                    ".intervals.Fill_Upper[]] | sort' fit.json"));
    ck_assert_int_gt(cJSON_GetArraySize(gains), 15);
    ck_assert_double_ge(rc_test_number(gains, "0"), 0);
}
END_TEST

START_TEST(a_turn_of_the_wrong_sign_is_named)
{
    synth("--captures 1 --yaws none");
    rc_test_edit("s/session.json", ".captures[0].turn = -36");
    assert_rule("", "\"turn\"", NULL);
}
END_TEST

/* Makes the one capture's frame of that part of it, at this width, and leaves its face to be found. */
static void reframe(rc_rect part, int width)
{
    rc_frame from, to;
    ASSERT_OK(rc_frame_load(&from, "s/face/game.png", NULL, &err));
    ASSERT_OK(rc_frame_create(&to, width, rc_rect_height(part), RC_SAMPLE_U8, &err));
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < width; x++)
            memcpy(rc_frame_at(&to, x, y),
                   rc_frame_at(&from, part.x0 + (2 * x + 1) * rc_rect_width(part) / (2 * width), part.y0 + y),
                   3);
    ASSERT_OK(rc_frame_save("s/face/game.png", &to, &err));
    rc_frame_free(&from);
    rc_frame_free(&to);
    rc_test_edit("s/session.json", "del(.captures[].regions)");
    rc_test_output("rm s/face/regions.json");
}

START_TEST(a_stretched_frame_is_named)
{
    synth("--captures 1");
    reframe((rc_rect){0, 0, 1280, 720}, 1152);
    assert_rule("", "stretch", "stretch");
}
END_TEST

START_TEST(a_frame_with_its_menu_cut_off_keeps_an_honest_yaw)
{
    synth("--captures 1");
    reframe((rc_rect){0, 0, 820, 720}, 820);
    assert_rule("", NULL, "");
}
END_TEST

START_TEST(a_crop_that_has_a_screens_shape_keeps_an_honest_yaw)
{
    synth("--captures 1");
    reframe((rc_rect){0, 45, 1120, 675}, 1120);
    assert_rule("", NULL, "");
}
END_TEST

START_TEST(limited_range_in_a_jpeg_is_named)
{
    synth("--captures 1 --limited-range");
    rc_frame frame;
    rc_bytes jpeg;
    ASSERT_OK(rc_frame_load(&frame, "s/face/game.png", NULL, &err));
    ASSERT_OK(rc_frame_encode_jpeg(&jpeg, &frame, 85, &err));
    rc_test_write_bytes("s/face/game.jpg", jpeg.data, jpeg.size);
    rc_frame_free(&frame);
    rc_bytes_free(&jpeg);
    rc_test_edit("s/session.json", ".captures[0].game = \"face/game.jpg\"");
    assert_rule("", "no code under 16", NULL);
}
END_TEST

START_TEST(solos_of_another_v_need_a_before_frame)
{
    synth("--other-v");
    rc_test_edit("s/session.json", "del(.captures[].before)");
    assert_rule("", "another V", "");
}
END_TEST

START_TEST(a_frame_with_no_face_under_its_landmarks_gives_no_table)
{
    synth("--captures 1 --yaws none");
    rc_frame frame;
    ASSERT_OK(rc_frame_create(&frame, 1280, 720, RC_SAMPLE_U8, &err));
    memset(frame.samples, 128, (size_t)3 * 1280 * 720);
    ASSERT_OK(rc_frame_save("s/face/game.png", &frame, &err));
    rc_frame_free(&frame);
    assert_rule("", "landmarks", NULL);
    assert_rule("--mesh head", "landmarks", NULL);
}
END_TEST

RC_SUITE(mistakes, a_right_session_is_written_with_nothing_to_say_against_it,
         a_table_that_is_newer_than_the_frames_is_not_applied_twice, a_wrong_rendered_with_is_refused,
         so_is_one_with_every_light_off, so_is_a_wrong_yaw_in_it_with_no_trial_frames,
         a_mesh_that_faces_away_is_refused, the_studios_method_never_writes_a_table, another_gamma_is_named,
         so_is_a_gamma_a_little_under_1, limited_range_is_named, another_lut_in_the_game_is_named,
         a_vignette_is_set_aside, ambient_light_is_set_aside_and_named,
         a_bursts_faded_frame_is_left_out_and_named, captures_at_different_levels_are_refused,
         trial_frames_under_exchanged_names_are_refused, solos_at_another_yaw_from_an_older_table_are_refused,
         copies_of_a_capture_narrow_no_interval, a_male_v_under_the_female_rig_is_named,
         the_wrong_lut_with_a_mesh_is_named, left_out_fits_have_no_negative_gain_when_the_fills_are_off,
         a_turn_of_the_wrong_sign_is_named, a_stretched_frame_is_named,
         a_frame_with_its_menu_cut_off_keeps_an_honest_yaw,
         a_crop_that_has_a_screens_shape_keeps_an_honest_yaw, limited_range_in_a_jpeg_is_named,
         solos_of_another_v_need_a_before_frame, a_frame_with_no_face_under_its_landmarks_gives_no_table)
