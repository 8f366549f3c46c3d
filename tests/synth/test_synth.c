#include "support/masks.h"
#include "support/support.h"

#include "formats/image/frame_file.h"
#include "formats/json/regions_file.h"
#include "formats/lut/grade_file.h"
#include "formats/studio/studio_listing.h"
#include <rigcal/session.h>
#include <stdlib.h>

/* Game and orbited Studio frames of one size can be compared pixel by pixel. */
#define SMALL "--orbited --boxes --size 300x240 --studio-size 300x240 --samples 1"
#define QUICK "rigcal synth " SMALL " --captures 1 --yaws none"

static rc_arena arena;

static rc_regions regions_of(const char *path)
{
    rc_regions regions;
    ASSERT_OK(rc_regions_load(&regions, &arena, path, NULL, &err));
    return regions;
}

/* The mean scene-linear colour under the mask, of a frame graded with `lut`. */
static rc_linear_rgb face_colour(const char *path, const char *lut, const rc_regions *regions)
{
    rc_grade *grade;
    rc_frame frame;
    ASSERT_OK(rc_grade_load(&grade, lut, (rc_encodings)RC_ENCODINGS_UNSTATED, &err));
    ASSERT_OK(rc_frame_load(&frame, path, NULL, &err));
    double sum[3] = {0}, count = 0;
    for (int i = 0; i < frame.width * frame.height; i++) {
        const int x = i % frame.width, y = i / frame.width;
        if (!rc_test_in_mask(regions, (rc_vec2){x + 0.5, y + 0.5}))
            continue;
        float linear[3];
        uint8_t flags;
        rc_invert_pixels(linear, &flags, grade, rc_frame_at(&frame, x, y), frame.type, 1);
        for (int c = 0; c < 3; c++)
            sum[c] += linear[c];
        count++;
    }
    rc_frame_free(&frame);
    rc_grade_free(grade);
    return (rc_linear_rgb){sum[0] / count, sum[1] / count, sum[2] / count};
}

static double luminance(rc_linear_rgb c)
{
    return rc_luminance(c.r, c.g, c.b);
}

static void assert_same_picture(const char *path, const char *other_path)
{
    rc_frame a, b;
    ASSERT_OK(rc_frame_load(&a, path, NULL, &err));
    ASSERT_OK(rc_frame_load(&b, other_path, NULL, &err));
    ck_assert(a.width == b.width && a.height == b.height);
    int apart = 0;
    for (int i = 0; i < 3 * a.width * a.height; i++)
        apart += abs(((uint8_t *)a.samples)[i] - ((uint8_t *)b.samples)[i]) > 1;
    ck_assert_int_lt(apart, 100); /* the game's frame is drawn cropped, so edges may round the other way */
    rc_frame_free(&a);
    rc_frame_free(&b);
}

START_TEST(the_session_loads_and_its_trial_yaws_surround_the_solos)
{
    rc_test_output("rigcal synth -o s " SMALL " --rig male --solo-yaws 10 --variants --burst 2");
    rc_session *session;
    ASSERT_OK(rc_session_load(&session, "s/session.json", &err));
    const rc_capture *hair = &session->captures[1];
    ck_assert(session->capture_count == 2 && hair->page == RC_PAGE_HAIR && hair->turn_deg == 25);
    ck_assert_uint_eq(hair->game_count, 2);
    rc_studio_listing studio;
    ASSERT_OK(rc_studio_listing_read(&studio, &arena, hair->studio, &session->rig, &err));
    ck_assert(studio.trial_count == 5 && studio.trials[0].yaw_deg == -35 && studio.trials[4].yaw_deg == 5);
    ck_assert(studio.solo_folder_count == 1 && studio.solo_folders[0].yaw_deg == -5);
    rc_test_output("ls s/hair/studio/variant-cone-half.png");
    rc_test_output(
        "cd s/hair; cmp studio/creator-all.png studio/creator-yaw-15.png && ! cmp game-0.png game-1.png");
    rc_session_free(session);
}
END_TEST

START_TEST(without_trial_frames_the_session_states_the_solos_yaw)
{
    rc_test_output("rigcal synth -o s " SMALL " --yaws none");
    ck_assert_double_eq(
        rc_test_number(rc_test_json(rc_test_read("s/session.json", NULL)), "captures/1/solo_yaw"), -15);
}
END_TEST

START_TEST(a_studio_with_the_planted_table_draws_the_game_frames)
{
    rc_test_output("rigcal synth -o a " SMALL " --yaws none --gain rims=0.5 && "
                   "rigcal synth -o b " SMALL " --yaws none --rendered-with a/truth.json");
    assert_same_picture("a/face/game.png", "b/face/studio/creator-all.png");
    assert_same_picture("a/hair/game.png", "b/hair/studio/creator-all.png");
}
END_TEST

START_TEST(the_truth_holds_what_was_asked_for)
{
    rc_test_output(QUICK
                   " -o s --calibration none --gain fills=0.6,Highlight_Right=1.8 --exposure 0.7 --yaw -3");
    const cJSON *truth = rc_test_json(rc_test_read("s/truth.json", NULL));
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_item(truth, "gains")), 5);
    ck_assert_double_eq(rc_test_number(truth, "gains/Fill_Lower"), 0.6);
    ck_assert_double_eq(rc_test_number(truth, "gains/Highlight_Right"), 1.8);
    ck_assert_double_eq(rc_test_number(truth, "exposure"), 0.7);
    ck_assert_double_eq(rc_test_number(truth, "yawOffset"), -3);
}
END_TEST

START_TEST(tint_light_colours_and_glow_change_the_hue_and_keep_the_luminance)
{
    for (int seed = 1; seed <= 2; seed++) {
        rc_test_output(QUICK " --seed %d -o clean --force", seed);
        rc_test_output(QUICK " --seed %d -o flawed --force --tint 0.4 --light-colour 0.04 --glow 0.5", seed);
        const rc_regions regions = regions_of("clean/face/regions.json");
        const rc_linear_rgb clean = face_colour("clean/face/game.png", "standin-nova", &regions);
        const rc_linear_rgb flawed = face_colour("flawed/face/game.png", "standin-nova", &regions);
        ASSERT_CLOSE(luminance(flawed), luminance(clean), 0.01); /* the fit's aim for the exposure */
        ck_assert_double_gt(fabs(log(flawed.r / flawed.b * clean.b / clean.r)), 0.2);
    }
}
END_TEST

START_TEST(a_game_lut_grades_the_same_light)
{
    rc_test_output(QUICK " -o s --calibration shipped --game-lut standin-vanilla");
    const rc_regions regions = regions_of("s/face/regions.json");
    ASSERT_CLOSE(luminance(face_colour("s/face/game.png", "standin-vanilla", &regions)),
                 luminance(face_colour("s/face/studio/creator-all.png", "standin-nova", &regions)), 0.01);
    ASSERT_CONTAINS(rc_test_read("s/session.json", NULL), "\"game_lut\": \"standin-vanilla\"");
}
END_TEST

START_TEST(each_imperfection_changes_the_game_frame)
{
    static const char *const flaws[] = {"--menu",
                                        "--grain 2",
                                        "--pose 1",
                                        "--tint 0.2",
                                        "--makeup 0.5",
                                        "--glow 0.3",
                                        "--light-colour 0.05",
                                        "--fringe 0.3",
                                        "--ambient 0.1",
                                        "--intensity cone",
                                        "--cone half",
                                        "--hair 0.5",
                                        "--blink 1",
                                        "--smile 0.5",
                                        "--scatter 4",
                                        "--roughness -0.1",
                                        "--gloss 0.5",
                                        "--contrast 0.3",
                                        "--casting 1",
                                        "--bloom 0.05",
                                        "--sharpen 0.5",
                                        "--any-v",
                                        "--turn-error 2"};
    rc_test_output(QUICK " -o clean");
    for (size_t i = 0; i < RC_COUNT(flaws); i++)
        rc_test_output(QUICK " -o s --force %s && ! cmp clean/face/game.png s/face/game.png", flaws[i]);
}
END_TEST

START_TEST(landmarks_slip_by_the_stated_rms)
{
    rc_test_output("rigcal synth " SMALL " --yaws none --captures 4 -o s --slip 1");
    static const char *const paths[] = {"s/face/regions.json", "s/hair/regions.json", "s/face-2/regions.json",
                                        "s/hair-2/regions.json"};
    double squares = 0;
    for (size_t i = 0; i < RC_COUNT(paths); i++) {
        const rc_regions regions = regions_of(paths[i]);
        for (size_t m = 0; m < 5; m++) {
            const rc_vec2 game = regions.game.items[m].at, studio = regions.studio.items[m].at;
            squares += pow(game.x - studio.x, 2) + pow(game.y - studio.y, 2);
        }
    }
    ASSERT_CLOSE(sqrt(squares / 20), sqrt(2), 0.33); /* both sides slip; 40 draws give 11 % */
}
END_TEST

START_TEST(the_before_frame_shows_the_games_v_and_the_solos_another)
{
    rc_test_output(QUICK " -o same && " QUICK " -o other --other-v");
    assert_same_picture("other/face/before.png", "same/face/studio/creator-all.png");
    rc_test_output("cmp {same,other}/face/game.png && ! cmp {same,other}/face/studio/solo-Main_Face.png");
}
END_TEST

START_TEST(the_bytes_do_not_depend_on_the_thread_count)
{
    rc_test_output(QUICK " --imperfect --threads 1 -o a && " QUICK
                         " --imperfect --threads 3 -o b && diff -r a b");
}
END_TEST

START_TEST(the_exported_head_draws_like_the_built_in_one)
{
    rc_test_output(QUICK " -o a --write-mesh && " QUICK " -o b --mesh a/head.obj");
    const rc_regions regions = regions_of("a/face/regions.json"), again = regions_of("b/face/regions.json");
    ck_assert_double_eq_tol(again.game.items[2].at.y, regions.game.items[2].at.y, 0.01);
    ASSERT_CLOSE(luminance(face_colour("b/face/game.png", "standin-nova", &regions)),
                 luminance(face_colour("a/face/game.png", "standin-nova", &regions)), 0.002);
    rc_test_output("rm a/head.landmarks.json");
    rc_test_refused(rc_test_shell(QUICK " -o c --mesh a/head.obj"), "has no landmark eye_right");
}
END_TEST

START_TEST(files_that_the_session_names_are_found_from_its_folder)
{
    rc_test_output("cp \"$RIGCAL_SOURCE/rigs/male.json\" rig.json && rigcal lut convert standin-preem -o "
                   "grade.bin && " QUICK " -o deep/s --rig rig.json --lut grade.bin");
    rc_session *session;
    ASSERT_OK(rc_session_load(&session, "deep/s/session.json", &err));
    ck_assert_str_eq(session->rig.name, "male");
    rc_test_output("cmp grade.bin '%s'", session->captures[0].lut);
    rc_session_free(session);
}
END_TEST

START_TEST(only_its_own_session_is_replaced_and_only_when_asked)
{
    rc_test_output("rigcal synth " SMALL " -o s --solo-yaws 5 && echo mine >s/face/notes.txt");
    rc_test_refused(rc_test_shell(QUICK " -o s"), "--force replaces it");
    rc_test_refused(rc_test_shell(QUICK " -o s --force --calibration s/truth.json"), "is an input");
    rc_test_output("test -e s/session.json && " QUICK " -o s --force --seed 2 && " QUICK
                   " -o fresh --seed 2");
    ck_assert_str_eq(rc_test_shell("diff -r s fresh").out, "Only in s/face: notes.txt\n");

    rc_test_output("mkdir real && echo mine >real/session.json");
    rc_test_refused(rc_test_shell(QUICK " -o real --force"), "is not synth's");
    ck_assert_str_eq(rc_test_output("cat real/*"), "mine\n");
}
END_TEST

START_TEST(bad_settings_are_refused_before_anything_is_written)
{
    static const char *const cases[][2] = {
        {"--gain Main_Fase=2", "Main_Face"},
        {"--gain key", "NAME=NUMBER"},
        {"--gain key=-1", "outside"},
        {"--tint 3", "tint: 3 is outside"},
        {"--yaws 0,ten", "not a number"},
        {"--yaws 5,5", "twice"},
        {"--samples 2", "1 or 4"},
        {"--size 64x64", "at least 120"},
        {"--turns 46", "45"},
        {"--turns 0,10 --captures 1", "at most 1"},
        {"--bare --other-v", "bare folder"},
        {"--mesh v.glb --blink 1", "blink is for the built-in head"},
        {"--lut missing.bin", "missing.bin"},
    };
    for (size_t i = 0; i < RC_COUNT(cases); i++)
        rc_test_refused(rc_test_shell("rigcal synth -o s %s", cases[i][0]), cases[i][1]);
    rc_test_output("test ! -e s");
}
END_TEST

RC_SUITE(synth, the_session_loads_and_its_trial_yaws_surround_the_solos,
         without_trial_frames_the_session_states_the_solos_yaw,
         a_studio_with_the_planted_table_draws_the_game_frames, the_truth_holds_what_was_asked_for,
         tint_light_colours_and_glow_change_the_hue_and_keep_the_luminance, a_game_lut_grades_the_same_light,
         each_imperfection_changes_the_game_frame, landmarks_slip_by_the_stated_rms,
         the_before_frame_shows_the_games_v_and_the_solos_another,
         the_bytes_do_not_depend_on_the_thread_count, the_exported_head_draws_like_the_built_in_one,
         files_that_the_session_names_are_found_from_its_folder,
         only_its_own_session_is_replaced_and_only_when_asked,
         bad_settings_are_refused_before_anything_is_written)
