/* What rigcal.exe must do as a Windows program. These run only under scripts/windows/test.sh. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define FRAME "\"$RIGCAL_SOURCE/tests/fuzz/samples/frame.png\""
#define EXAMPLE "\"$RIGCAL_SOURCE/captures.example\""
/* Wine shows the whole file system as Z:. */
#define HERE "here=Z:${PWD//\\//\\\\}; "
/* `in_console COMMAND` gives it a console of its own, and prints what that showed. */
#define IN_CONSOLE "in_console() { timeout 120 script -qec \"stty cols 300 rows 200; $1\" /dev/null; }; "
#define WAIT_FOR                                                                                             \
    "wait_for() { for _ in {1..600}; do compgen -G \"$1\" >/dev/null && return; sleep 0.1; done; false; }; "
#define WHEN_SHOWN                                                                                           \
    "when_shown() { for _ in {1..600}; do grep -qs \"$1\" shown && return; sleep 0.1; done; }; "

START_TEST(every_kind_of_path_is_read_and_written)
{
    /* Wine serves \\nas\shots from a folder of its own; no network is involved. */
    rc_test_output("mkdir -p 'Mé 写真' \"$WINEPREFIX/dosdevices/unc/nas\" && cp " FRAME " 'Mé 写真/ä.png'\n"
                   "ln -sfn \"$PWD\" \"$WINEPREFIX/dosdevices/unc/nas/shots\"");
    static const char *const starts[] = {"''",
                                         "'.\\'",
                                         "Z:",
                                         "\"$here\"'\\'",
                                         "\"Z:$PWD/\"",
                                         "'\\\\?\\'\"$here\"'\\'",
                                         "'\\\\nas\\shots\\'",
                                         "'\\\\?\\UNC\\nas\\shots\\'"};
    for (size_t i = 0; i < RC_COUNT(starts); i++)
        rc_test_output(HERE "rigcal patches %s'MÉ 写真\\Ä.PNG' --overlay %s'новая %zu\\deep' &&\n"
                            "test -s 'новая %zu/deep/0001-Ä.png'",
                       starts[i], starts[i], i, i);
}

START_TEST(a_path_may_be_longer_than_260_characters)
{
    rc_test_output("long=$(printf 'a folder with a long name %%s/' {1..14}); mkdir -p \"$long\"\n"
                   "cp -r " EXAMPLE
                   " \"$long/s\" && rigcal fit \"$long/s\" -o \"$long/t.ts\" && test -s \"$long/t.ts\"");
}

START_TEST(a_name_that_windows_forbids_is_refused)
{
    rc_test_refused(rc_test_shell("rigcal lut convert neutral -o 'a|b.cube'"), "Windows allows no such name");
    rc_test_refused(rc_test_shell("rigcal lut convert neutral -o 'ab:c.cube'"),
                    "Windows allows no such name");
    ck_assert_str_eq(rc_test_output("ls -A"), "");
}

START_TEST(wildcards_are_expanded_in_order)
{
    rc_test_output(
        "mkdir 'a b' 'a [c]' && for f in 'a b'/{2.png,1.PNG,É.png,1.pngx} 'a [c]/3.png'; do cp " FRAME
        " \"$f\"; done");
    static const char *const cases[][2] = {
        {"a b\\*.png", "a b\\1.PNG\na b\\2.png\na b\\É.png\n"},
        {"a b/é*", "a b/É.png\n"},
        {"A*\\?.png", "a [c]\\3.png\na b\\1.PNG\na b\\2.png\na b\\É.png\n"},
        {"a [c]*/3.png", "a [c]/3.png\n"},
    };
    for (size_t i = 0; i < RC_COUNT(cases); i++)
        ck_assert_str_eq(rc_test_output("rigcal patches '%s' --format jsonl | jq -r .file", cases[i][0]),
                         cases[i][1]);
    rc_test_refused(rc_test_shell("rigcal patches '*.jpg'"), "*.jpg: cannot read");
}

START_TEST(a_quoted_folder_may_end_with_a_backslash)
{
    rc_test_write("run.bat", "@%1 fit \".\\my shots\\\" -o \"my table.ts\"\r\n");
    rc_test_output(
        "cp -r " EXAMPLE
        " 'my shots' && \"$WINE\" cmd /c run.bat \"Z:${RIGCAL_EXE//\\//\\\\}\" && test -s 'my table.ts'");
}

START_TEST(quotes_and_backslashes_reach_the_program_as_typed)
{
    /* Wine quotes each word by the C runtime's rules. */
    static const char *const words[] = {"a b",     "say \"hi\" now", "\"",   "a\\\"b c",
                                        "x y\\\\", "a\\\\b",         "5\" x"};
    for (size_t i = 0; i < RC_COUNT(words); i++) {
        char message[64];
        snprintf(message, sizeof message, "unknown command \"%s\"", words[i]);
        rc_test_refused(rc_test_shell("rigcal '%s' next", words[i]), message);
    }
}

/* A stack overflow is not tried: Wine 8 keeps no room for the handler, though the program asks for it. */
START_TEST(a_crash_in_a_parser_is_blamed_on_its_file)
{
    for (const char *const *kind = (const char *[]){"null", "abort", NULL}; *kind; kind++)
        rc_test_refused(rc_test_shell("\"$WINE\" \"${RIGCAL_EXE%%/*}/crash.exe\" %s", *kind),
                        "rigcal: head.glb: damaged");
    ck_assert_str_eq(rc_test_output("ls -A"), "");
}

START_TEST(a_session_names_its_files_from_its_own_folder)
{
    rc_test_output(HERE "mkdir -p 'my shots' grades && cp " EXAMPLE
                        "/face/game.png 'my shots' && cp \"$RIGCAL_SOURCE/luts/standin-nova.bin\" grades\n"
                        "rigcal init '.\\my shots\\' --lut \"$here\\\\GRADES\\\\standin-nova.bin\"");
    const char *lut = rc_test_string(rc_test_json(rc_test_read("my shots/session.json", NULL)), "lut");
    ck_assert_int_eq(strcasecmp(lut, "../grades/standin-nova.bin"), 0);
}

START_TEST(letter_case_does_not_hide_an_input_or_an_output)
{
    rc_test_output("cp " FRAME " é.png");
    rc_test_refused(rc_test_shell("rigcal patches é.png --overlay '.\\É.PNG'"), "is an input of this run");
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral é.png -o a.png --flags A.PNG"),
                    "two outputs");
    ck_assert_str_eq(rc_test_output("cmp é.png " FRAME " && ls -A"), "é.png\n");
}

START_TEST(no_file_changes_while_another_program_holds_one)
{
    rc_test_output("echo old >t.ts && echo old >r.html && mkfifo key");
    rc_test_write("hold.bat", "@echo>ready\r\n@set /p key=\r\n");
    rc_test_refused(rc_test_shell(WAIT_FOR
                                  "\"$WINE\" cmd /c 'hold.bat >>r.html' <key & exec 3>key; wait_for ready\n"
                                  "rigcal fit " EXAMPLE " -o t.ts --report r.html; status=$?\n"
                                  "echo >&3; wait; exit $status"),
                    "r.html: cannot write: another program has it open");
    ck_assert_str_eq(rc_test_output("cat t.ts r.html; find . -name '.*tmp'"), "old\nold\n");
}

START_TEST(ctrl_c_leaves_no_trace)
{
    /* Wine turns SIGINT into Ctrl-C. The list stays open, so the overlay waits. */
    const rc_test_run run = rc_test_shell(
        WAIT_FOR "cp " FRAME " a.png; mkfifo list; set -m; rigcal patches --overlay ov <list & exec 3>list\n"
                 "echo a.png >&3; wait_for 'ov/.rigcal*' || exit 9; kill -INT $!; wait $!");
    ck_assert_int_eq(run.exit_code, 0x3a); /* the last byte of STATUS_CONTROL_C_EXIT */
    ck_assert_str_eq(rc_test_output("ls -A"), "a.png\nlist\n");
}

START_TEST(output_is_utf_8_with_line_feeds_alone)
{
    rc_test_output("cp " FRAME " '±5°.png'");
    const char *piped = rc_test_output("rigcal patches ±5°.png --format csv");
    ASSERT_CONTAINS(piped, "±5°.png");
    ck_assert_ptr_null(strchr(rc_test_output("rigcal rig"), '\r'));
    const char *shown = rc_test_shell(IN_CONSOLE "in_console 'rigcal patches ±5°.png 写真.png'").out;
    ASSERT_CONTAINS(shown, "±5°.png");
    ASSERT_CONTAINS(shown, "写真.png");
}

START_TEST(a_dropped_folder_is_fitted_and_its_report_opened)
{
    /* In place of a browser. */
    rc_test_write("open.reg", "REGEDIT4\r\n[HKEY_CLASSES_ROOT\\.html]\r\n@=\"htmlfile\"\r\n"
                              "[HKEY_CLASSES_ROOT\\htmlfile\\shell\\open\\command]\r\n"
                              "@=\"cmd /c copy \\\"%1\\\" opened.html\"\r\n"
                              "[-HKEY_CLASSES_ROOT\\htmlfile\\shell\\open\\ddeexec]\r\n");
    const char *shown =
        rc_test_output(HERE IN_CONSOLE WAIT_FOR
                       "\"$WINE\" reg import open.reg && cp -r " EXAMPLE " 'my shots' &&\n"
                       "in_console \"rigcal '$here\\\\my shots'; sleep 1\" && wait_for opened.html");
    ck_assert_ptr_null(strstr(shown, "Enter"));
    ASSERT_CONTAINS(rc_test_read("my shots/rigcal-report.html", NULL), "CREATOR_CALIBRATION");
}

START_TEST(an_error_after_a_drop_stays_on_the_screen)
{
    ck_assert_str_eq(
        rc_test_output(HERE IN_CONSOLE WHEN_SHOWN
                       "mkdir empty\n"
                       "{ when_shown Enter; sleep 0.5; test -e ended && touch early; printf '\\r'; } |\n"
                       "in_console \"rigcal '$here\\\\empty'; echo \\$? >ended\" >shown\n"
                       "test ! -e early && cat ended && grep -c 'rigcal:' shown"),
        "2\n1\n");
}

START_TEST(a_question_can_be_answered_at_the_console)
{
    rc_test_output(IN_CONSOLE WHEN_SHOWN
                   "mkdir c && cp " EXAMPLE
                   "/face/game.png c && cp \"$RIGCAL_SOURCE\"/luts/standin-{nova,preem}.bin c\n"
                   "{ when_shown Enter; printf '2\\r'; } | in_console 'rigcal init c' >shown");
    ck_assert_str_eq(rc_test_string(rc_test_json(rc_test_read("c/session.json", NULL)), "lut"),
                     "standin-preem.bin");
}

Suite *rc_suite_windows(void);
Suite *rc_suite_windows(void)
{
    const TTest *const tests[] = {every_kind_of_path_is_read_and_written,
                                  a_path_may_be_longer_than_260_characters,
                                  a_name_that_windows_forbids_is_refused,
                                  wildcards_are_expanded_in_order,
                                  a_quoted_folder_may_end_with_a_backslash,
                                  quotes_and_backslashes_reach_the_program_as_typed,
                                  letter_case_does_not_hide_an_input_or_an_output,
                                  no_file_changes_while_another_program_holds_one,
                                  ctrl_c_leaves_no_trace,
                                  a_crash_in_a_parser_is_blamed_on_its_file,
                                  a_session_names_its_files_from_its_own_folder,
                                  output_is_utf_8_with_line_feeds_alone,
                                  a_dropped_folder_is_fitted_and_its_report_opened,
                                  an_error_after_a_drop_stays_on_the_screen,
                                  a_question_can_be_answered_at_the_console,
                                  NULL};
    return rc_test_suite("windows", getenv("RIGCAL_EXE") ? tests : tests + RC_COUNT(tests) - 1);
}
