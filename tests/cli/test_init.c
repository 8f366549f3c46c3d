/* `init`: what it writes of a folder. tests/capture/test_folder.c has what is found there. */
#include "support/support.h"

#include <rigcal/session.h>

#define GIVEN " --lut neutral --rendered-with shipped"

/* The bare folder "c": face.png, hair.png and studio-face/. */
static void arrange(void)
{
    rc_test_output(
        "rigcal synth -o s --size 960x540 --studio-size 495x324 --samples 1 --yaws none && mkdir c &&"
        "cp s/face/game.png c/face.png && cp s/hair/game.png c/hair.png && cp -r s/studio-face c");
}

static const cJSON *json_in(const char *path)
{
    return rc_test_json(rc_test_read(path, NULL));
}

START_TEST(the_session_that_is_written_is_the_one_that_fit_would_find)
{
    arrange();
    rc_session *found, *written;
    ASSERT_OK(rc_session_open(&found, "c", &(rc_session_params){.lut = "neutral"}, &err));
    ASSERT_CONTAINS(rc_test_output("rigcal init c/ --lut neutral"), "Next:\n  rigcal fit c/session.json");
    ASSERT_OK(rc_session_load(&written, "c", &err));
    ck_assert_uint_eq(written->capture_count, 2);
    for (size_t c = 0; c < 2; c++) {
        const rc_capture *a = &found->captures[c], *b = &written->captures[c];
        ck_assert_str_eq(b->game[0], a->game[0]);
        ck_assert_str_eq(b->studio, a->studio);
        ck_assert(b->page == (c ? RC_PAGE_HAIR : RC_PAGE_FACE) && isnan(b->turn_deg));
        ck_assert_mem_eq(b->rendered_with.gains, a->rendered_with.gains, sizeof a->rendered_with.gains);
        ck_assert_double_eq_tol(rc_test_number(json_in(b->regions), "game/landmarks/chin/1"),
                                a->face.landmarks_px[RC_FACE_CHIN].y, 0.01);
    }
    rc_session_free(found);
    rc_session_free(written);
}

START_TEST(options_are_written_and_a_lut_elsewhere_is_named_from_the_session)
{
    arrange();
    rc_test_refused(rc_test_shell("rigcal init c --turn hiar=25" GIVEN), "did you mean");
    rc_test_output("mkdir cubes && rigcal lut convert neutral -o cubes/a.cube &&"
                   "rigcal init c --lut cubes/a.cube --turn hair=25 --solo-yaw hair=-15 --settings SDR");
    const cJSON *session = json_in("c/session.json");
    ck_assert_str_eq(rc_test_string(session, "lut"), "../cubes/a.cube");
    ck_assert_str_eq(rc_test_string(session, "settings"), "SDR");
    ck_assert(rc_test_number(session, "captures/1/turn") == 25 &&
              rc_test_number(session, "captures/1/solo_yaw") == -15);
}

START_TEST(what_is_missing_is_listed_and_never_guessed)
{
    arrange();
    rc_test_output("mv c/studio-face/solo-Fill_Base.png c/screenshot.png && echo >c/creator-lighting.ts &&"
                   "rigcal lut convert neutral -o c/a.cube && rigcal lut convert standin-nova -o c/b.cube");
    const cJSON *result = rc_test_json(rc_test_output("rigcal init c --format json"));
    ASSERT_CONTAINS(rc_test_string(result, "missing/0"), "c/b.cube");
    ASSERT_CONTAINS(rc_test_string(result, "missing/1"), "solo-Fill_Base.png");
    ASSERT_CONTAINS(rc_test_string(result, "missing/2"), "CREATOR_CALIBRATION");
    ASSERT_CONTAINS(rc_test_string(result, "missing/3"), "landmarks of \"screenshot\"");
    const cJSON *session = json_in("c/session.json");
    ck_assert(!rc_test_item(session, "lut") && !rc_test_item(session, "rendered_with") &&
              !rc_test_item(session, "captures/2/regions"));
}

START_TEST(init_never_overwrites_and_writes_nothing_when_it_fails)
{
    arrange();
    rc_test_refused(rc_test_shell("mkdir empty && rigcal init empty"), "no screenshots");
    rc_test_refused(rc_test_shell("rigcal init c --lut absent.bin"), "absent.bin");
    ck_assert_str_eq(rc_test_output("ls -A empty; ls -A c"), "face.png\nhair.png\nstudio-face\n");
    rc_test_output("cp s/face/regions.json c/face-regions.json && rigcal init c" GIVEN
                   " && cmp s/face/regions.json c/face-regions.json");
    rc_test_refused(rc_test_shell("echo mine >c/session.json && rigcal init c" GIVEN), "never overwrites");
    ck_assert_str_eq(rc_test_read("c/session.json", NULL), "mine\n");
}

START_TEST(a_terminal_is_asked_which_lut)
{
    arrange();
    rc_test_output("rigcal lut convert neutral -o c/a.cube && rigcal lut convert standin-nova -o c/b.cube");
    rc_test_refused(rc_test_shell("echo 2 | rigcal shares c"), "2 LUTs");
    ASSERT_CONTAINS(rc_test_output("printf '7\\n2\\n' | script -qec '\"$RIGCAL\" init c' /dev/null"),
                    "Which LUT");
    ck_assert_str_eq(rc_test_string(json_in("c/session.json"), "lut"), "b.cube");
}

RC_SUITE(init, a_terminal_is_asked_which_lut, the_session_that_is_written_is_the_one_that_fit_would_find,
         options_are_written_and_a_lut_elsewhere_is_named_from_the_session,
         what_is_missing_is_listed_and_never_guessed, init_never_overwrites_and_writes_nothing_when_it_fails)
