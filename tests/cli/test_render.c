#include "support/support.h"

#include "formats/image/frame_file.h"

START_TEST(it_writes_the_studio_file_names)
{
    rc_test_output("rigcal render --rig soft --size 40x30 --solo --yaws -10,2.5 --variants -o 'a b/studio'");
    ck_assert_str_eq(rc_test_output("cd 'a b/studio' && LC_ALL=C ls | xargs"),
                     "contact-sheet.png creator-all.png creator-no-shadows.png creator-yaw-10.png "
                     "creator-yaw2.5.png run.json "
                     "solo-Fill.png solo-Key.png solo-Rim.png variant-cone-full.png variant-cone-half.png "
                     "variant-isotropic-full.png variant-isotropic-half.png\n");
}
END_TEST

START_TEST(it_says_what_it_used)
{
    const cJSON *json = rc_test_json(rc_test_output(
        "rigcal render --size 40x30 --calibration shipped --yaw -4 --timing --format json -o out"));
    ck_assert_str_eq(rc_test_string(json, "rig"), "female");
    ck_assert_str_eq(rc_test_string(json, "page"), "face");
    ck_assert_str_eq(rc_test_string(json, "lut"), "neutral");
    ck_assert_double_gt(rc_test_number(json, "frame_ms"), 0);
    const cJSON *run = rc_test_json(rc_test_read("out/run.json", NULL));
    ck_assert_double_eq(rc_test_number(run, "rendered_with/gains/Main_Face"), 1.25);
    ck_assert_double_eq(rc_test_number(run, "yaw"), -4);
}
END_TEST

START_TEST(trial_yaws_are_absolute)
{
    rc_test_output(
        "rigcal render --size 60x50 --calibration shipped --solo --yaws 0,10 --solo-yaws -o out && cd out && "
        "cmp creator-all.png creator-yaw10.png && ! cmp -s creator-all.png creator-yaw0.png && cmp "
        "solo-Main_Face.png yaw10/solo-Main_Face.png");
}
END_TEST

START_TEST(the_bytes_are_the_same_at_any_thread_count)
{
    rc_test_output("for setup in 'female --quality faithful' 'street --quality high' 'street --quality "
                   "ultra'; do for n in 1 3; do "
                   "rigcal render --rig $setup --size 150x100 --samples 4 --solo --exr --threads $n -o $n || "
                   "exit; done; diff -r 1 3 && rm -r 1 3 || exit; done");
}
END_TEST

START_TEST(every_vector_width_draws_the_same_picture)
{
    rc_frame frames[2];
    rc_test_output(
        "RIGCAL_LANES=4 rigcal render --size 130x110 -o narrow && rigcal render --size 130x110 -o wide");
    ASSERT_OK(rc_frame_load(&frames[0], "narrow/creator-all.png", NULL, &err));
    ASSERT_OK(rc_frame_load(&frames[1], "wide/creator-all.png", NULL, &err));
    const uint8_t *narrow = frames[0].samples, *wide = frames[1].samples;
    int apart = 0, lit = 0;
    for (size_t i = 0; i < (size_t)130 * 110 * 3; i++) {
        apart += narrow[i] > wide[i] + 1 || wide[i] > narrow[i] + 1;
        lit += wide[i] > 0;
    }
    /* Fused multiply-adds round differently, which can tip a depth or alpha test. */
    ck_assert_int_gt(lit, 5000);
    ck_assert_int_le(apart, lit / 500);
    rc_frame_free(&frames[0]);
    rc_frame_free(&frames[1]);
}
END_TEST

START_TEST(frames_left_from_an_earlier_run_are_pointed_out)
{
    rc_test_output("rigcal render --size 20x20 --yaws 5 -o out");
    ck_assert_str_eq(rc_test_shell("rigcal render --size 20x20 --yaws 5 -o out").errors, "");
    ASSERT_CONTAINS(rc_test_shell("rigcal render --size 20x20 -o out").errors, "creator-yaw5.png");
}
END_TEST

START_TEST(bad_requests_are_refused_and_write_nothing)
{
    rc_test_write("cm.obj", "v -10 150 0\nv 10 150 0\nv 0 175 0\nf 1 2 3\n");
    rc_test_refused(rc_test_shell("rigcal render --mesh cm.obj -o out"), "centimetres");
    rc_test_refused(rc_test_shell("rigcal render --mesh cm.obj --page body -o out"), "camera");
    rc_test_refused(rc_test_shell("rigcal render --mesh head.fbx -o out"), ".glb");
    rc_test_refused(rc_test_shell("rigcal render --samples 2 -o out"), "1 or 4");
    rc_test_refused(rc_test_shell("rigcal render --size 20000x10 -o out"), "16384");
    rc_test_refused(rc_test_shell("rigcal render --shadow-strength 0.5 -o out"), "prelit");
    rc_test_output("test ! -e out");
}
END_TEST

START_TEST(a_planted_shadow_strength_is_recovered)
{
    static const struct {
        double planted;
        const char *drawn, *fitted;
    } cases[] = {{0, "--quality enhanced", ""},
                 {0.37, "--quality enhanced --samples 4", ""},
                 {0.9, "--quality enhanced --lut standin-vanilla", "--lut standin-vanilla"},
                 {0.55, "--quality high", "--quality high"}};
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        rc_test_output("rigcal render --rig street --size 300x200 --shadow-strength %g %s -o out",
                       cases[i].planted, cases[i].drawn);
        const cJSON *fit = rc_test_json(rc_test_output(
            "rigcal strength --rig street out/creator-all.png %s --format json", cases[i].fitted));
        ck_assert_double_eq_tol(rc_test_number(fit, "shadow_strength"), cases[i].planted, 0.02);
    }
}
END_TEST

START_TEST(a_fitted_strength_is_stored_and_drawn_whatever_the_exposure)
{
    rc_test_write("dim.json", "{\"gains\": {}, \"exposure\": 0.6, \"yawOffset\": 0}");
    rc_test_output("rigcal render --rig street --size 300x200 --quality enhanced --shadow-strength 0.3 "
                   "--calibration dim.json -o out && "
                   "rigcal strength --rig street out/creator-all.png --update table.json");
    const cJSON *run = rc_test_json(rc_test_output(
        "rigcal render --rig street --size 30x20 --strengths table.json --format json -o again"));
    ck_assert_double_eq_tol(rc_test_number(run, "shadow_strength"), 0.3, 0.02);
}
END_TEST

START_TEST(a_reference_of_another_view_is_refused)
{
    rc_test_output("rigcal render --rig street --size 300x200 --quality enhanced --orbit 20 -o out");
    rc_test_refused(rc_test_shell("rigcal strength --rig street out/creator-all.png"),
                    "differs from the rendering");
}
END_TEST

START_TEST(the_forehead_sees_the_front_lights_and_not_the_rims)
{
    const cJSON *json = rc_test_json(rc_test_output("rigcal rig --visibility --size 300x200 --format json"));
    ck_assert_str_eq(rc_test_string(json, "regions/0/name"), "forehead");
    ck_assert_double_gt(rc_test_number(json, "regions/0/visibility/Main_Eyes"), 0.95);
    ck_assert_double_lt(rc_test_number(json, "regions/0/visibility/Rim_Left_Body"), 0.01);
}
END_TEST

START_TEST(a_box_off_the_mesh_has_no_visibility)
{
    rc_test_write("p.json", "{\"units\": \"pixels\", \"game\": {\"background\": [0, 0, 9, 9]}}");
    const cJSON *json =
        rc_test_json(rc_test_output("rigcal rig --visibility --patches p.json --format json"));
    ck_assert(cJSON_IsNull(rc_test_item(json, "regions/0/visibility/Main_Eyes")));
}
END_TEST

RC_SUITE(render, it_writes_the_studio_file_names, it_says_what_it_used, trial_yaws_are_absolute,
         the_bytes_are_the_same_at_any_thread_count, every_vector_width_draws_the_same_picture,
         frames_left_from_an_earlier_run_are_pointed_out, bad_requests_are_refused_and_write_nothing,
         a_planted_shadow_strength_is_recovered, a_fitted_strength_is_stored_and_drawn_whatever_the_exposure,
         a_reference_of_another_view_is_refused, the_forehead_sees_the_front_lights_and_not_the_rims,
         a_box_off_the_mesh_has_no_visibility)
