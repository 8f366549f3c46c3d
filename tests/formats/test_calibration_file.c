#include "support/support.h"

#include "formats/json/calibration_json.h"
#include "formats/studio/calibration_file.h"
#include <rigcal/rig.h>

enum { MAIN_FACE = 0, MAIN_EYES = 1, RIM_TOP = 12 };
static rc_rig rig;

static rc_calibration refitted(void)
{
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    rc_calibration calibration = rc_calibration_none();
    strcpy(calibration.fitted, "new");
    calibration.gains[MAIN_FACE] = 2.5;
    calibration.gains[RIM_TOP] = 0;
    calibration.exposure = 0.75;
    calibration.yaw_offset_deg = -4;
    return calibration;
}

static void assert_holds(const char *path, const rc_calibration *expected)
{
    rc_calibration found;
    ASSERT_OK(rc_calibration_load(&found, &rig, path, &err));
    ck_assert_str_eq(found.fitted, expected->fitted);
    ck_assert_mem_eq(found.gains, expected->gains, sizeof found.gains);
    ck_assert(found.exposure == expected->exposure && found.yaw_offset_deg == expected->yaw_offset_deg);
}

static rc_status update(const char *path)
{
    const rc_calibration calibration = refitted();
    rc_output output;
    RC_TRY(
        rc_output_close(&output, 1, rc_calibration_update_ts(&output, path, &rig, &calibration, &err), &err));
    assert_holds(path, &calibration);
    return RC_OK;
}

/* In `change`, "<<old|new>>" marks what the update must replace; it must keep every other byte. */
static void assert_updates(const char *change)
{
    char texts[2][2048] = {"", ""};
    for (int side = 0; side < 2; side++)
        for (const char *at = change, *mark;; at = strstr(mark, ">>") + 2) {
            mark = strstr(at, "<<");
            strncat(texts[side], at, mark ? (size_t)(mark - at) : sizeof *texts / 2);
            if (!mark)
                break;
            const char *bar = strchr(mark, '|'), *start = side ? bar + 1 : mark + 2;
            strncat(texts[side], start, (size_t)((side ? strstr(bar, ">>") : bar) - start));
        }
    rc_test_write("a.ts", texts[0]);
    ASSERT_OK(update("a.ts"));
    ck_assert_str_eq(rc_test_read("a.ts", NULL), texts[1]);
}

#define DECLARATION "export const CREATOR_CALIBRATION = "
#define WITH_GAINS(gains)                                                                                    \
    "{fitted: <<''|\"new\">>, gains: " gains ", exposure: <<1|0.75>>, yawOffset: <<0|-4>>}"
#define TABLE WITH_GAINS("{Main_Face: <<1|2.5>>, Rim_Top: <<1|0>>}")
#define PLAIN DECLARATION "{fitted: '', gains: {}, exposure: 1, yawOffset: 0};\n"

START_TEST(json_and_typescript_give_back_what_was_written)
{
    rc_calibration calibration = refitted();
    strcpy(calibration.fitted, "\"é\" \\ </script> */ ${x} `");
    strcpy(rig.lights[MAIN_EYES].name, "2nd \"key\"");
    calibration.gains[MAIN_EYES] = 1e-7;
    FILE *file = fopen("a.ts", "w");
    rc_calibration_write_ts(file, &rig, &calibration);
    fclose(file);
    assert_holds("a.ts", &calibration);
    rc_json_writer json = {.stream = fopen("a.json", "w")};
    rc_json_begin_object(&json, NULL);
    rc_json_put_calibration(&json, &rig, &calibration);
    rc_json_end_object(&json);
    fclose(json.stream);
    assert_holds("a.json", &calibration);
}

START_TEST(a_fits_result_is_a_calibration)
{
    const rc_calibration calibration = refitted();
    rc_test_write(
        "a.json",
        "{\"rms\": {}, \"calibration\": {\"fitted\": \"new\", \"exposure\": 0.75, \"yawOffset\": -4,"
        "\"gains\": {\"main_face\": 2.5, \"Rim_Top\": 0}}}");
    assert_holds("a.json", &calibration);
}

START_TEST(mistakes_in_json_are_named)
{
    static const char *const cases[][2] = {
        {"{\"gains\": {\"Main_Fase\": 1}}", "did you mean \"Main_Face\""},
        {"{\"gains\": {\"Main_Face\": 1, \"main_face\": 2}}", "a second gain for Main_Face"},
        {"{\"gains\": {\"Main_Face\": -1}}", "gains.Main_Face: -1 is outside"},
        {"{\"gains\": {}, \"exposure\": 1}", "yawOffset: missing"},
    };
    rc_calibration calibration = refitted();
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        rc_test_write("a.json", cases[i][0]);
        ASSERT_FAILS(rc_calibration_load(&calibration, &rig, "a.json", &err), cases[i][1]);
    }
}

START_TEST(an_update_keeps_comments_crlf_and_a_bom)
{
    assert_updates(
        "\xef\xbb\xbf" DECLARATION "Object.freeze({\r\n"
        "\t/** exposure: 9, */ yawOffset /* a */ : /* b */ <<- 10|-4>> /* c */,\r\n"
        "\tfitted: <<'one ' +\r\n\t\t\"two }\"|\"new\">>, // gains: {\r\n"
        "\tgains: Object.freeze({\r\n\t\tMain_Face: <<1.25|2.5>><<|,\r\n\t\tRim_Top: 0>>,\r\n\t}),\r\n"
        "\texposure: <<.5e0|0.75>>\r\n});\r\n");
}

START_TEST(no_break_spaces_are_spaces)
{
    assert_updates("const\u00a0CREATOR_CALIBRATION\u00a0=\u00a0" WITH_GAINS(
        "{Main_Face:\u00a0<<1|2.5>>,\u00a0Rim_Top: <<1|0>>\u00a0}"));
}

START_TEST(an_update_passes_over_nested_types)
{
    assert_updates(
        "const CREATOR_CALIBRATION: Readonly<{ fitted: string; gains: Readonly<Record<string, number>>;\n"
        "  f?: (a: 1) => { exposure: 2 } }> = Object.freeze<{ a: () => 1, b: (1) }>(" TABLE ") as const;");
    assert_updates(
        DECLARATION WITH_GAINS("{Main_Face: <<1|2.5>>, Rim_Top: <<1|0>>} as Record<string, number>"));
}

START_TEST(an_update_finds_quoted_keys_and_resets_a_gain_to_one)
{
    assert_updates(DECLARATION
                   "{'fitted': <<``|\"new\">>, \"gains\": {\"Main_Face\": <<3|2.5>>, 'Rim_Top': <<3|0>>, "
                   "Main_Eyes: <<3|1>>}, 'exposure': <<1|0.75>>, \"yawOffset\": <<0|-4>>}");
}

START_TEST(an_empty_table_of_gains_is_filled)
{
    assert_updates(DECLARATION WITH_GAINS("{<<| Main_Face: 2.5, Rim_Top: 0>>}"));
    assert_updates(DECLARATION WITH_GAINS("{<<| Main_Face: 2.5, Rim_Top: 0>> // none yet\n}"));
}

START_TEST(a_comment_stays_with_its_gain)
{
    assert_updates(
        DECLARATION WITH_GAINS("{\n  Main_Eyes: 1, // why<<|\n  Main_Face: 2.5,\n  Rim_Top: 0,>>\n}"));
    assert_updates(
        DECLARATION WITH_GAINS("{\n  Main_Eyes: 1<<|,>> // why<<|\n  Main_Face: 2.5,\n  Rim_Top: 0>>\n}"));
}

START_TEST(mentions_of_the_constant_are_not_the_constant)
{
    assert_updates(
        "// const CREATOR_CALIBRATION = {}\n/* const CREATOR_CALIBRATION */\n"
        "const a = 'it\\'s const CREATOR_CALIBRATION', b = /[/'`]const CREATOR_CALIBRATION/, c = 1 / 2;\n"
        "const d = `\nconst CREATOR_CALIBRATION ${c ? `it's {` : '`'} const CREATOR_CALIBRATION`;\n"
        "const CREATOR_CALIBRATION_OLD = {exposure: 3};\n" DECLARATION TABLE
        ";\nexport const k = CREATOR_CALIBRATION.exposure / 2;\n");
}

START_TEST(an_update_keeps_a_link_and_the_permissions)
{
    rc_test_write("real.ts", PLAIN);
    rc_test_output("chmod 640 real.ts && ln -s real.ts link.ts");
    ASSERT_OK(update("link.ts"));
    ck_assert_str_eq(rc_test_output("readlink link.ts; stat -c %%a real.ts; ls -A"),
                     "real.ts\n640\nlink.ts\nreal.ts\n");
}

START_TEST(a_source_that_is_not_understood_is_left_as_it_is)
{
    static const char *const cases[][2] = {
        {"export const OTHER = 1;", "has no \"const CREATOR_CALIBRATION\""},
        {DECLARATION "load();", "expected an object literal"},
        {DECLARATION "{\n\nexposure: 2 * 0.5}", "a.ts:3: "},
        {DECLARATION "{exposure: K}", "expected a literal number"},
        {DECLARATION "{gains: {...fills}}", "expected a name"},
        {DECLARATION "{gains: {Sun: 1}}", "Sun"},
        {DECLARATION "{exposure: 1, exposure: 2}", "each field once"},
        {DECLARATION "{fitted: '', gains: {}, exposure: 1}", "expected yawOffset"},
        {PLAIN PLAIN, "a.ts:2: a second CREATOR_CALIBRATION"},
    };
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        rc_test_write("a.ts", cases[i][0]);
        ASSERT_FAILS(update("a.ts"), cases[i][1]);
        ck_assert_str_eq(rc_test_read("a.ts", NULL), cases[i][0]);
    }
}

START_TEST(only_a_file_with_nothing_but_the_table_may_be_replaced)
{
    rc_test_write("a.ts", PLAIN);
    ASSERT_OK(rc_calibration_check_replaceable("a.ts", &err));
    rc_test_write("a.ts", PLAIN "export function draw() {}");
    ASSERT_FAILS(rc_calibration_check_replaceable("a.ts", &err), "--update");
}

RC_SUITE(calibration_file, json_and_typescript_give_back_what_was_written, a_fits_result_is_a_calibration,
         mistakes_in_json_are_named, an_update_keeps_comments_crlf_and_a_bom, no_break_spaces_are_spaces,
         an_update_passes_over_nested_types, an_update_finds_quoted_keys_and_resets_a_gain_to_one,
         an_empty_table_of_gains_is_filled, a_comment_stays_with_its_gain,
         mentions_of_the_constant_are_not_the_constant, an_update_keeps_a_link_and_the_permissions,
         a_source_that_is_not_understood_is_left_as_it_is,
         only_a_file_with_nothing_but_the_table_may_be_replaced)
