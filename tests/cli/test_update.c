/* `fit --update` and `fit --expect`, and fitting again after an update. */
#include "support/sessions.h"

#include "formats/studio/calibration_file.h"
#include <rigcal/rig.h>

#define PLANTED                                                                                              \
    "--orbited --samples 1 --lut neutral --gain key=1.6 --gain fills=0.55 --exposure 0.75 --yaw 16"
#define SOURCE "x/projects/xf-studio/authoring/src/creator-lighting.ts"

/* The Studio's source with the shipped table, and `more` among its gains. */
static void make_checkout(const char *more)
{
    char text[1024];
    snprintf(text, sizeof text,
             "// Nothing to do with it: 1.25.\nconst OTHER = 1;\n/** Refitted on 2026-10-10. */\n"
             "export const CREATOR_CALIBRATION = Object.freeze({\n  fitted: \"28 September\",\n"
             "  /* The key is x1.25;\n     the rest is guessed. */\n"
             "  gains: { Main_Face: 1.25, Fill_Upper: 0.35, Fill_Base: 0.35, Fill_Left: 0.35, Fill_Lower: "
             "0.35, %s },\n"
             "  exposure: 1.00,\n  yawOffset: 10, // 10° fits best\n});\n",
             more);
    rc_test_output("mkdir -p $(dirname " SOURCE ")");
    rc_test_write(SOURCE, text);
}

static rc_calibration table_in(const char *path)
{
    rc_rig rig;
    rc_calibration table;
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    ASSERT_OK(rc_calibration_load(&table, &rig, path, &err));
    return table;
}

/* The root's rendered_with, when init starts again on "s" with the checkout's table. */
static const cJSON *drawn_with_after_init(void)
{
    rc_test_output("rm s/session.json && rigcal init s --lut neutral --rendered-with x --turn hair=25");
    return rc_test_item(rc_test_json(rc_test_read("s/session.json", NULL)), "rendered_with");
}

START_TEST(an_update_lists_its_changes_and_keeps_what_was_not_fitted)
{
    rc_test_synth(PLANTED);
    make_checkout("Rim_Top: 2.50");
    const char *said = strstr(rc_test_output("rigcal fit s --update x"), "Updated");
    ASSERT_CONTAINS(rc_test_read(SOURCE, NULL), "Rim_Top: 2.50 }");
    static const char *const lines[] = {"Main_Face        1.25 -> 1.",
                                        "Fill_Lower       0.35 -> 0.",
                                        "exposure         1 -> 0.7",
                                        "yawOffset        10 -> 1",
                                        "Rim_Top          2.5, kept",
                                        "\"28 September\" ->",
                                        "the old Main_Face: /* The key is x1.25;\n",
                                        "the old yawOffset: // 10° fits best\n"};
    for (size_t i = 0; i < RC_COUNT(lines); i++)
        ASSERT_CONTAINS(said, lines[i]);
    ck_assert(!strstr(said, "Nothing to do") && !strstr(said, "Refitted on") && !strstr(said, "Main_Eyes"));
}

START_TEST(held_values_stay_as_the_source_has_them)
{
    rc_test_synth("--samples 1 --lut neutral --calibration shipped --gain key=1.6");
    make_checkout("");
    rc_test_output("sed -i 's/yawOffset: 10/yawOffset: 11/' " SOURCE);
    const rc_test_run run =
        rc_test_shell("rigcal fit s --hold exposure,yaw --update " SOURCE " --format json");
    ASSERT_CLOSE(rc_test_number(rc_test_json(rc_test_succeeded(run)), "calibration/gains/Main_Face"), 1.6,
                 0.1);
    ASSERT_CONTAINS(rc_test_read(SOURCE, NULL), "exposure: 1.00,\n  yawOffset: 11,");
    ASSERT_CONTAINS(run.errors, "11, kept as it was not fitted; the fit took it to be 10");
}

START_TEST(the_old_frames_are_read_with_the_old_table_after_any_number_of_updates)
{
    rc_test_synth(PLANTED);
    make_checkout("");
    for (int round = 0; round < 2; round++) {
        rc_test_output("rigcal fit s --update x");
        /* A correction applied twice would give 0.56 and 22°. */
        ASSERT_CLOSE(table_in("x").exposure, 0.75, 0.08);
        ck_assert_double_eq_tol(table_in("x").yaw_offset_deg, 16, 2.5);
        rc_test_output("touch s/*/studio/*"); /* as copying them does */
        const cJSON *drawn = drawn_with_after_init();
        ck_assert(rc_test_number(drawn, "exposure") == 1 && rc_test_number(drawn, "yawOffset") == 10);
        ck_assert(rc_test_number(drawn, "gains/Main_Face") == 1.25 &&
                  rc_test_number(drawn, "gains/Fill_Left") == 0.35);
    }
}

START_TEST(frames_that_were_drawn_again_are_read_with_the_new_table)
{
    rc_test_synth(PLANTED);
    make_checkout("");
    rc_test_output("rigcal fit s --update x && mv s old");
    rc_test_synth(PLANTED " --rendered-with x");
    rc_test_output("touch " SOURCE);
    ck_assert_double_eq(rc_test_number(drawn_with_after_init(), "exposure"), table_in("x").exposure);
    rc_test_output("rm -r s/hair/studio && cp -r old/hair/studio s/hair");
    ck_assert_double_eq(rc_test_number(drawn_with_after_init(), "exposure"), table_in("x").exposure);
    ck_assert_double_eq(rc_test_number(rc_test_json(rc_test_read("s/session.json", NULL)),
                                       "captures/1/rendered_with/exposure"),
                        1);
}

START_TEST(frames_whose_table_cannot_be_recovered_are_refused)
{
    rc_test_synth(PLANTED);
    make_checkout("");
    rc_test_output("rigcal fit s --update x && rm s/session.json && sed -i 's/ drawn with[^\"]*//' " SOURCE
                   " && cp " SOURCE " kept.ts");
    rc_test_refused(rc_test_shell("rigcal fit s --lut neutral --update x"), "fitted to these very frames");
    rc_test_output("cmp kept.ts " SOURCE " && sed -i 's/; Studio frames[^\"]*//' " SOURCE
                   " && touch -d '3 days ago' s/*/studio/*");
    rc_test_refused(rc_test_shell("rigcal init s --lut neutral --studio-source x"),
                    "days after these frames were saved");
    rc_test_output("touch s/*/studio/* && touch -d '1 minute' " SOURCE);
    rc_test_refused(rc_test_shell("rigcal init s --lut neutral --studio-source x"),
                    "names this capture, and is newer");
    rc_test_output("touch -d '2 minutes' s/*/studio/* && rigcal init s --lut neutral --studio-source x");
}

START_TEST(the_male_rig_takes_and_keeps_the_female_rigs_gain)
{
    make_checkout("Main_Feet: 0.7");
    rc_test_synth(PLANTED " --rig male --rendered-with x");
    rc_test_output("rigcal fit s --update x -o table.ts");
    ASSERT_CONTAINS(rc_test_read(SOURCE, NULL), "Main_Feet: 0.7 }");
    ASSERT_CONTAINS(rc_test_read("table.ts", NULL), "Main_Feet: 0.7,");
}

START_TEST(expect_passes_the_truth_and_names_what_another_table_misses)
{
    rc_test_synth(PLANTED);
    const cJSON *result = rc_test_fit("--expect s/truth.json"), *held;
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_item(result, "expected")),
                     cJSON_GetArraySize(rc_test_item(result, "intervals")));
    cJSON_ArrayForEach (held, rc_test_item(result, "expected"))
        ck_assert(cJSON_IsTrue(held));
    rc_test_edit("s/truth.json", ".yawOffset = -10");
    const rc_test_run run = rc_test_shell("rigcal fit s --expect s/truth.json --format json -o table.ts");
    ck_assert_int_eq(run.exit_code, 1);
    ck_assert(cJSON_IsFalse(rc_test_item(rc_test_json(run.out), "expected/yawOffset")));
    ck_assert(cJSON_IsTrue(rc_test_item(rc_test_json(run.out), "expected/Main_Face")));
    rc_test_output("test ! -e table.ts");
}

RC_SUITE(update, an_update_lists_its_changes_and_keeps_what_was_not_fitted,
         held_values_stay_as_the_source_has_them,
         the_old_frames_are_read_with_the_old_table_after_any_number_of_updates,
         frames_that_were_drawn_again_are_read_with_the_new_table,
         frames_whose_table_cannot_be_recovered_are_refused,
         the_male_rig_takes_and_keeps_the_female_rigs_gain,
         expect_passes_the_truth_and_names_what_another_table_misses)
