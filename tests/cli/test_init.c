/* `init`, and `pick` as far as it goes without a browser. */
#include "support/support.h"

#define EXAMPLE "\"$RIGCAL_SOURCE\"/captures.example"
#define GIVEN " --lut neutral --rendered-with shipped"

/* Arranges the example's files in a new folder, c. There, $e is the example. */
static void arrange(const char *commands)
{
    rc_test_output("e=" EXAMPLE "; mkdir c && cd c && %s", commands);
}

static const char *const nested = "cp -r \"$e\"/face \"$e\"/hair .";

static const cJSON *session(void)
{
    return rc_test_json(rc_test_read("c/session.json", NULL));
}

START_TEST(the_examples_captures_are_found_again_with_their_turns)
{
    arrange(nested);
    ASSERT_CONTAINS(rc_test_output("rigcal init c/" GIVEN), "Next:\n  rigcal fit c/session.json");
    const cJSON *original = rc_test_json(rc_test_read(rc_test_source("captures.example/session.json"), NULL));
    ck_assert(cJSON_Compare(rc_test_item(session(), "captures"), rc_test_item(original, "captures"), true));
}
END_TEST

START_TEST(a_flat_folder_pairs_up_by_name)
{
    arrange(
        "cp -r \"$e\"/face/studio studio-face && cp -r \"$e\"/hair/studio 'Hair studio' &&"
        "cp \"$e\"/face/game.png 'V face.PNG' && cp \"$e\"/hair/game.png hair.png && cp hair.png other.png");
    const char *printed = rc_test_output("rigcal init c" GIVEN);
    ASSERT_CONTAINS(printed, "left out other.png");
    ASSERT_CONTAINS(printed, "rigcal pick c/session.json");
    ck_assert_str_eq(rc_test_string(session(), "captures/0/game"), "hair.png");
    ck_assert_str_eq(rc_test_string(session(), "captures/0/studio"), "Hair studio");
    ck_assert_str_eq(rc_test_string(session(), "captures/1/game"), "V face.PNG");
    ck_assert_str_eq(rc_test_string(session(), "captures/1/regions"), "face-regions.json");
}
END_TEST

START_TEST(frames_of_one_size_make_a_burst_without_reshades_effects)
{
    arrange("cp -r \"$e\"/face/studio . && cp studio/creator-all.png small.png &&"
            "for name in '1 Before' 1 '2 Before' '2 After' '2 Overlay'; do cp \"$e\"/face/game.png "
            "\"Cyberpunk2077 $name.png\"; done");
    rc_test_output("rigcal init c" GIVEN);
    ck_assert(cJSON_Compare(rc_test_item(session(), "captures/0/game"),
                            rc_test_json("[\"Cyberpunk2077 1 Before.png\", \"Cyberpunk2077 2 Before.png\"]"),
                            true));
}
END_TEST

START_TEST(the_lut_and_the_studios_values_are_found_in_the_folder)
{
    arrange(nested);
    rc_test_write("c/creator-lighting.ts",
                  "export const CREATOR_CALIBRATION: C = Object.freeze({ fitted: \"x\",\n"
                  "gains: Object.freeze({ Main_Face: 3 }), exposure: 0.53, yawOffset: 10 });");
    rc_test_write("c/earlier-fit.ts", "");
    rc_test_write("c/notes.bin", "not a LUT");
    rc_test_output("rigcal lut convert standin-nova -o c/grade.cube && rigcal init c");
    ck_assert_str_eq(rc_test_string(session(), "lut"), "grade.cube");
    ck_assert_double_eq(rc_test_number(session(), "rendered_with/gains/Main_Face"), 3);
    ck_assert_double_eq(rc_test_number(session(), "rendered_with/exposure"), 0.53);
}
END_TEST

START_TEST(a_lut_elsewhere_is_named_from_the_session)
{
    arrange(nested);
    rc_test_output(
        "mkdir cubes && rigcal lut convert neutral -o cubes/a.cube && rigcal init c --lut cubes/a.cube");
    ck_assert_str_eq(rc_test_string(session(), "lut"), "../cubes/a.cube");
}
END_TEST

START_TEST(what_is_missing_is_listed_and_never_guessed)
{
    arrange("cp -r \"$e\"/face . && rm face/regions.json face/studio/solo-Rim_Top.png");
    rc_test_output("rigcal lut convert neutral -o c/a.cube && cp c/a.cube c/b.cube");
    const cJSON *result = rc_test_json(rc_test_output("rigcal init c --format json"));
    ASSERT_CONTAINS(rc_test_string(result, "missing/0"), "a.cube and b.cube");
    ASSERT_CONTAINS(rc_test_string(result, "missing/1"), "--rendered-with");
    ASSERT_CONTAINS(rc_test_string(result, "missing/2"), "solo-Rim_Top.png");
    ASSERT_CONTAINS(rc_test_string(result, "missing/3"), "landmarks");
    ck_assert(!rc_test_item(session(), "lut") && !rc_test_item(session(), "rendered_with"));
}
END_TEST

START_TEST(a_turn_without_a_matching_trial_frame_asks_for_the_solos_yaw)
{
    arrange("cp -r \"$e\"/hair . && rm hair/studio/creator-yaw-15.png");
    rc_test_refused(rc_test_shell("rigcal init c --turn hiar=25" GIVEN), "did you mean");
    ASSERT_CONTAINS(rc_test_output("rigcal init c --turn hair=25" GIVEN), "give --solo-yaw hair=DEGREES");
    ASSERT_CONTAINS(
        rc_test_output("rm c/session.json && rigcal init c --turn hair=25 --solo-yaw hair=-15" GIVEN),
        "Nothing is missing");
    ck_assert_double_eq(rc_test_number(session(), "captures/0/solo_yaw"), -15);
}
END_TEST

START_TEST(init_never_overwrites_and_writes_nothing_for_an_empty_folder)
{
    arrange("true");
    rc_test_refused(rc_test_shell("rigcal init c"), "c: no game frame");
    rc_test_output("test ! -e c/session.json && cp -r " EXAMPLE "/face c && echo mine >c/session.json");
    rc_test_refused(rc_test_shell("rigcal init c" GIVEN), "never overwrites");
    ck_assert_str_eq(rc_test_read("c/session.json", NULL), "mine\n");
}
END_TEST

START_TEST(the_pick_page_refers_to_no_other_file)
{
    rc_test_output("rigcal pick --game " EXAMPLE "/face/game.png --studio " EXAMPLE "/face/studio");
    ck_assert_str_eq(rc_test_output("grep -oE '(src|href)=\"[^,\"]*|^import |\\{\\{[a-z]+\\}\\}' pick.html"),
                     "href=\"data:\nsrc=\"data:image/jpeg;base64\nsrc=\"data:image/jpeg;base64\n");
}
END_TEST

START_TEST(pick_leaves_no_page_when_a_frame_is_cut_short)
{
    rc_test_output("head -c 5000 " EXAMPLE "/face/game.png >cut.png");
    rc_test_refused(rc_test_shell("rigcal pick --game cut.png"), "cut.png");
    ck_assert_str_eq(rc_test_output("ls -A | grep -c pick || true"), "0\n");
}
END_TEST

RC_SUITE(init, the_examples_captures_are_found_again_with_their_turns, a_flat_folder_pairs_up_by_name,
         frames_of_one_size_make_a_burst_without_reshades_effects,
         the_lut_and_the_studios_values_are_found_in_the_folder, a_lut_elsewhere_is_named_from_the_session,
         what_is_missing_is_listed_and_never_guessed,
         a_turn_without_a_matching_trial_frame_asks_for_the_solos_yaw,
         init_never_overwrites_and_writes_nothing_for_an_empty_folder, the_pick_page_refers_to_no_other_file,
         pick_leaves_no_page_when_a_frame_is_cut_short)
