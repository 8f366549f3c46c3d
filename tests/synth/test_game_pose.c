/* Sessions as users have them: a turned V against one frontal Studio folder. */
#include "support/support.h"

#include "formats/json/regions_file.h"
#include "formats/studio/studio_listing.h"
#include <rigcal/session.h>

#define QUICK "rigcal synth --size 480x270 --studio-size 165x120 --samples 1 "

static rc_arena arena;

static const cJSON *synth(const char *options)
{
    return rc_test_json(rc_test_output(QUICK "-o s --force --yaws none --format json %s", options));
}

static rc_vec2 landmark(const cJSON *capture, const char *name)
{
    const cJSON *place = rc_test_item(rc_test_item(capture, "landmarks"), name);
    return (rc_vec2){rc_test_number(place, "0"), rc_test_number(place, "1")};
}

START_TEST(by_default_one_frontal_folder_serves_a_turned_v)
{
    const cJSON *truth = rc_test_json(rc_test_output(QUICK "-o s --format json"));
    ck_assert_double_eq(rc_test_number(truth, "captures/hair/head_turn"), 36);
    ck_assert_str_eq(
        rc_test_output("jq -c '.captures | map([.studio, .page, .turn, .solo_yaw])' s/session.json"),
        "[[\"studio-face\",\"face\",null,null],[\"studio-face\",\"hair\",null,null]]\n");
    rc_session *session;
    ASSERT_OK(rc_session_load(&session, "s/session.json", &err));
    rc_studio_listing studio;
    ASSERT_OK(rc_studio_listing_read(&studio, &arena, "s/studio-face", &session->rig, &err));
    ck_assert(studio.trial_count == 8 && studio.trials[0].yaw_deg == -40 && studio.trials[7].yaw_deg == 30);
    rc_session_free(session);
    rc_test_output("cmp s/studio-face/creator-{all,yaw10}.png");

    rc_regions regions;
    ASSERT_OK(rc_regions_load(&regions, &arena, "s/hair/regions.json", NULL, &err));
    ck_assert(regions.box_count == 0 && regions.mask.count == 0 && regions.game.count == 5);
    ck_assert_double_eq_tol(rc_landmarks_find(&regions.studio, "nose_tip")->at.x, 165 / 2.0, 0.3);
}
END_TEST

START_TEST(turns_make_the_captures_and_are_stated_on_request)
{
    synth("--turns -45,0,20 --page hair --state-turns");
    ck_assert_str_eq(rc_test_output("jq -c '.captures | map([.name, .turn, .solo_yaw])' s/session.json"),
                     "[[\"hair\",-45,10],[\"hair-2\",0,10],[\"hair-3\",20,10]]\n");
}
END_TEST

/* The face page: 1.2 m from the slot at 1.62 m, with 15 degrees over the frame's height. */
START_TEST(the_recorded_pose_projects_to_the_recorded_landmarks)
{
    const cJSON *face =
        rc_test_item(synth("--turns 30 --turn-error 2 --pose 9 --write-mesh"), "captures/face");
    const cJSON *marks = rc_test_json(rc_test_read("s/head.landmarks.json", NULL));
    const double body = rc_rad_from_deg(rc_test_number(face, "body_turn")),
                 focal_px = 135 / tan(rc_rad_from_deg(7.5));
    const double turn = rc_rad_from_deg(rc_test_number(face, "head_turn")),
                 pitch = rc_rad_from_deg(rc_test_number(face, "pitch")),
                 roll = rc_rad_from_deg(rc_test_number(face, "roll"));
    ck_assert_double_eq_tol(rc_deg_from_rad(hypot(turn - body, hypot(pitch, roll))), 9, 1e-3);
    /* To the picture's right, up and toward the camera, from the joint: 100 mm under the eyes and 85 mm
     * behind. */
    const double joint_y = rc_test_number(marks, "eye_left/1") - 0.1,
                 joint_z = -rc_test_number(marks, "eye_left/2") - 0.085;
    for (const cJSON *mark = marks->child; mark; mark = mark->next) {
        const double x0 = -rc_test_number(mark, "0"), y0 = rc_test_number(mark, "1") - joint_y,
                     z0 = -rc_test_number(mark, "2") - joint_z;
        const double x1 = x0 * cos(roll) + y0 * sin(roll), y1 = y0 * cos(roll) - x0 * sin(roll);
        const double y2 = y1 * cos(pitch) + z0 * sin(pitch), z2 = z0 * cos(pitch) - y1 * sin(pitch);
        const double x = x1 * cos(turn) + z2 * sin(turn) + joint_z * sin(body);
        const double depth = 1.2 - (z2 * cos(turn) - x1 * sin(turn) + joint_z * cos(body));
        const rc_vec2 seen = landmark(face, mark->string);
        ck_assert_double_eq_tol(seen.x, 240 + focal_px * x / depth, 0.02);
        ck_assert_double_eq_tol(seen.y, 135 - focal_px * (y2 + joint_y - 1.62) / depth, 0.02);
    }
}
END_TEST

START_TEST(a_mesh_is_drawn_where_it_stands)
{
    const rc_vec2 usual = landmark(rc_test_item(synth("--turns 0 --write-mesh"), "captures/face"), "chin");
    rc_test_output("mkdir m && cp s/head* m && awk '$1 == \"v\" { $3 += 0.05 } 1' s/head.obj >m/head.obj && "
                   "jq 'map_values(.[1] += 0.05)' s/head.landmarks.json >m/head.landmarks.json");
    const rc_vec2 raised =
        landmark(rc_test_item(synth("--turns 0 --mesh m/head.obj"), "captures/face"), "chin");
    ASSERT_CLOSE(usual.y - raised.y, 135 / tan(rc_rad_from_deg(7.5)) * 0.05 / (1.2 - 0.078), 0.01);
}
END_TEST

START_TEST(a_bare_folder_holds_the_same_pictures_and_its_lut)
{
    synth("--lut standin-preem");
    rc_test_output("mv s whole");
    synth("--lut standin-preem --bare");
    ck_assert_str_eq(rc_test_output("LC_ALL=C ls s"), "Cyberpunk2077 2026-10-01 20-00-00_000.png\n"
                                                      "Cyberpunk2077 2026-10-01 20-01-00_000.png\n"
                                                      "lut.bin\nstudio-face\nsynth.json\ntruth.json\n");
    rc_test_output("cmp s/*20-01*.png whole/hair/game.png && diff -r {s,whole}/studio-face && "
                   "cmp s/lut.bin \"$RIGCAL_SOURCE/luts/standin-preem.bin\"");
    rc_test_refused(rc_test_shell(QUICK "-o s --force --bare --lut s/lut.bin"), "is an input");
    rc_test_output("cp s/lut.bin grade.bin && " QUICK
                   "-o s --force --yaws none --lut grade.bin && test ! -e s/lut.bin");
    synth("--lut standin-preem");
    rc_test_output("diff -r s whole");
}
END_TEST

START_TEST(screenshots_that_are_not_its_own_are_left_alone)
{
    rc_test_output("mkdir s && echo mine >'s/Cyberpunk2077 2026-10-01 20-31-00_000.png'");
    rc_test_refused(rc_test_shell(QUICK "-o s --force --bare"), "is not synth's");
}
END_TEST

RC_SUITE(game_pose, by_default_one_frontal_folder_serves_a_turned_v,
         turns_make_the_captures_and_are_stated_on_request,
         the_recorded_pose_projects_to_the_recorded_landmarks, a_mesh_is_drawn_where_it_stands,
         a_bare_folder_holds_the_same_pictures_and_its_lut, screenshots_that_are_not_its_own_are_left_alone)
