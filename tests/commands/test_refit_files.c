/* What fit, shares and diff write, and the sessions that they refuse. */
#include "support/sessions.h"

#include "formats/image/frame_file.h"

/* The fit is refused with these words, and the output that was there is kept. */
static void assert_refused(const char *file, const char *cause)
{
    rc_test_write("out.json", "kept");
    const rc_test_run run = rc_test_shell("rigcal fit s -o out.json");
    rc_test_refused(run, cause);
    ASSERT_CONTAINS(run.errors, file);
    ck_assert_str_eq(rc_test_read("out.json", NULL), "kept");
}

static void blacken(const char *path, int extra_columns)
{
    rc_frame frame;
    ASSERT_OK(rc_frame_probe(&frame, path, &err));
    ASSERT_OK(rc_frame_create(&frame, frame.width + extra_columns, frame.height, RC_SAMPLE_U8, &err));
    ASSERT_OK(rc_frame_save(path, &frame, &err));
    rc_frame_free(&frame);
}

typedef struct {
    const char *command, *file, *cause;
} breakage;

static const breakage OF_THE_EXAMPLE[] = {
    {"rm s/studio-face/solo-Rim_Top.png", "studio-face/solo-Rim_Top.png", "missing"},
    {"rm s/studio-face/creator-all.png", "studio-face/creator-all.png", "missing"},
    {"cp s/studio-face/solo-Rim_{Top,Tip}.png", "solo-Rim_Tip.png", "unknown light"},
    {"truncate -s -20 s/face/game.png", "face/game.png", "truncated"},
    {"truncate -s 3000 s/studio-face/solo-Main_Top.png", "solo-Main_Top.png", "truncated"},
    {"edit s/session.json '.rendered_with.gains.Main_Fase = 2'", "session.json",
     "did you mean \"Main_Face\""},
    {"edit s/session.json '.captures[0].trun = 2'", "session.json", "unknown key \"trun\""},
    {"edit s/session.json '.captures[0].ignore = [\"forhead\"]'", "capture \"face\"",
     "did you mean \"forehead\""},
    {"edit s/session.json '.lut = \"neutral\"'", "creator-all.png", "do not sum"},
    {"edit s/session.json '.captures[0].solo_yaw = 0'", "creator-yaw", "solo_yaw"},
    {"edit s/face/regions.json '.game.boxes.forehead = [9000, 300, 40, 40]'", "face/regions.json",
     "\"forehead\" is off the 1600 x 900 image"},
    {"edit s/face/regions.json '.game.landmarks |= {eye_left, eye_right}'", "face/regions.json",
     "too few landmarks"},
    {"edit s/face/regions.json '.studio.landmarks |= (.eye_left as $l | .eye_left = .eye_right | .eye_right "
     "= $l)'",
     "face/regions.json", "exchanged"},
    {"edit s/face/regions.json '.game.landmarks[][0] += 70'", "face/game.png", "Check the landmarks"},
    {"cp s/hair/game.png s/face/game.png", "face/game.png", "Check the landmarks"},
};

static const breakage OF_ORBITED_FOLDERS[] = {
    {"rm s/hair/studio/creator-yaw*", "hair/studio", "solo_yaw"},
    {"edit s/face/regions.json \".studio = $(jq .studio s/hair/regions.json)\"", "face/game.png",
     "Check the landmarks"},
};

/* Of the session in "s". */
static void assert_each_refused(const breakage *cases, size_t count)
{
    rc_test_output("mv s whole");
    for (const breakage *one = cases; one < cases + count; one++) {
        rc_test_output(
            "edit() { jq \"$2\" \"$1\" >edited && mv edited \"$1\"; }; rm -rf s; cp -r whole s; %s",
            one->command);
        assert_refused(one->file, one->cause);
    }
}

START_TEST(a_broken_session_is_refused_with_the_file_and_the_cause)
{
    rc_test_copy_example();
    assert_each_refused(OF_THE_EXAMPLE, RC_COUNT(OF_THE_EXAMPLE));
}
END_TEST

START_TEST(so_is_one_with_orbited_folders)
{
    rc_test_synth("--seed 1 --orbited --boxes --samples 1");
    assert_each_refused(OF_ORBITED_FOLDERS, RC_COUNT(OF_ORBITED_FOLDERS));
}
END_TEST

START_TEST(a_black_frame_is_refused)
{
    const char *frames[] = {"s/face/game.png", "s/studio-face/creator-all.png",
                            "s/studio-face/creator-yaw20.png"};
    for (size_t i = 0; i < RC_COUNT(frames); i++) {
        rc_test_output("rm -rf s");
        rc_test_copy_example();
        blacken(frames[i], 0);
        assert_refused(frames[i], "black");
    }
}
END_TEST

START_TEST(a_solo_of_another_size_is_refused)
{
    rc_test_copy_example();
    blacken("s/studio-face/solo-Main_Feet.png", 2);
    assert_refused("solo-Main_Feet.png", "size");
}
END_TEST

START_TEST(a_wrong_rendered_with_is_refused)
{
    rc_test_copy_example();
    rc_test_edit("s/session.json", ".rendered_with.gains.Main_Face = 3");
    assert_refused("studio-face", "rendered_with");
}
END_TEST

START_TEST(what_is_held_keeps_its_old_value)
{
    rc_test_copy_example();
    const cJSON *fit = rc_test_fit("--free key,fills --hold yaw,Fill_Left");
    ck_assert_double_eq(rc_test_number(fit, "calibration/yawOffset"), 10);
    ck_assert_double_eq(rc_test_number(fit, "calibration/gains/Fill_Left"), 0.35);
    ck_assert_ptr_null(rc_test_item(fit, "intervals/yawOffset"));
    ck_assert_ptr_nonnull(rc_test_item(fit, "intervals/Fill_Upper"));
}
END_TEST

START_TEST(an_ignored_region_takes_its_cells_with_it)
{
    rc_test_copy_example();
    const double all = rc_test_number(rc_test_fit(""), "cells");
    rc_test_edit("s/session.json", ".captures[].ignore = [\"forehead\"]");
    ck_assert_double_lt(rc_test_number(rc_test_fit(""), "cells"), all);
    ck_assert_ptr_null(strstr(rc_test_output("rigcal fit s"), "forehead"));
}
END_TEST

START_TEST(the_studios_method_picks_a_trial_yaw)
{
    rc_test_synth("--seed 1 --orbited --boxes --samples 1 --yaw 12");
    ck_assert_double_eq(rc_test_number(rc_test_fit("--studio-method"), "calibration/yawOffset"), 10);
}
END_TEST

START_TEST(the_json_records_each_inputs_hash)
{
    rc_test_copy_example();
    rc_test_output("rigcal fit s -o fit.json");
    ASSERT_CONTAINS(rc_test_output("jq -r '.inputs[] | .sha256 + \"  \" + .file' fit.json | sha256sum -c"),
                    "solo-Rim_Top.png: OK");
}
END_TEST

START_TEST(every_form_of_the_table_reads_back_the_same)
{
    rc_test_copy_example();
    rc_test_write(
        "studio.ts",
        "import x from 'y';\nexport const CREATOR_CALIBRATION = Object.freeze({\n  fitted: 'old', // why\n  "
        "gains: Object.freeze({ Main_Face: 3 }),\n  exposure: 1,\n  yawOffset: 10,\n});\n");
    rc_test_output("rigcal fit s -o fit.json --update studio.ts && rigcal fit s -o fit.ts");
    const char *expected = rc_test_output("jq -c .calibration fit.json");
    ck_assert_str_eq(rc_test_output("rigcal diff fit.ts none --format json | jq -c .a"), expected);
    ck_assert_str_eq(rc_test_output("rigcal diff studio.ts none --format json | jq -c .a"), expected);
    rc_test_refused(rc_test_shell("rigcal fit s -o studio.ts"), "--update");
    rc_test_refused(rc_test_shell("rigcal fit s -o s/session.json"), "is an input");
}
END_TEST

START_TEST(a_poor_fit_writes_no_table)
{
    rc_test_synth("--seed 116 --captures 1 --gain Main_Top=8 --gain Main_Body=0 --gain key=0.3 --gain "
                  "fills=0.1 --exposure 0.4");
    const rc_test_run run =
        rc_test_shell("rigcal fit s --free none -o fit.ts; test -e fit.ts || rigcal fit s --free none");
    ck_assert_int_eq(run.exit_code, 1);
    ASSERT_CONTAINS(run.out, "Do not use this table");
}
END_TEST

START_TEST(shares_are_per_unit_gain_and_exposure)
{
    /* The renderer's own scene-linear solo, at unit gain, under the same box. */
    rc_test_synth("--seed 1 --captures 1 --turns 0 --boxes --yaws none --size 660x432");
    rc_test_output("rigcal render --size 660x432 --yaw 10 --samples 4 --solo --exr -o drawn");
    const cJSON *drawn =
        rc_test_json(rc_test_output("rigcal patches --regions s/face/regions.json drawn/solo-Fill_Upper.exr "
                                    "--format jsonl | jq 'select(.patch == \"forehead\")'"));
    const char *forehead = "rigcal shares s --format json | jq 'map(select(.region == \"forehead\"))";
    const cJSON *split =
        rc_test_json(rc_test_output("%s | .[] | select(.light == \"Fill_Upper\")'", forehead));
    ASSERT_CLOSE(rc_test_number(split, "linear/1"), rc_test_number(drawn, "linear/1"), 0.02);
    ASSERT_CLOSE(rc_test_number(rc_test_json(rc_test_output("%s | [map(.share) | add]'", forehead)), "0"), 1,
                 1e-9);
}
END_TEST

START_TEST(doubling_the_exposure_doubles_every_region)
{
    rc_test_copy_example();
    rc_test_write("twice.json", "{\"gains\": {}, \"exposure\": 2, \"yawOffset\": 0}");
    const char *sources[] = {"", "--session s"};
    for (size_t i = 0; i < RC_COUNT(sources); i++) {
        const cJSON *range = rc_test_json(rc_test_output(
            "rigcal diff none twice.json %s --format json | jq '[.regions[].luminance_ratio] | [min, max]'",
            sources[i]));
        ASSERT_CLOSE(rc_test_number(range, "0"), 2, 1e-6);
        ASSERT_CLOSE(rc_test_number(range, "1"), 2, 1e-6);
    }
}
END_TEST

RC_SUITE(refit_files, a_broken_session_is_refused_with_the_file_and_the_cause, so_is_one_with_orbited_folders,
         a_black_frame_is_refused, a_solo_of_another_size_is_refused, a_wrong_rendered_with_is_refused,
         what_is_held_keeps_its_old_value, an_ignored_region_takes_its_cells_with_it,
         the_studios_method_picks_a_trial_yaw, the_json_records_each_inputs_hash,
         every_form_of_the_table_reads_back_the_same, a_poor_fit_writes_no_table,
         shares_are_per_unit_gain_and_exposure, doubling_the_exposure_doubles_every_region)
