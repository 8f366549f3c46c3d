#include "support/support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Defines `commands`, which prints every command and subcommand that the help lists, one a line. */
#define COMMANDS                                                                                             \
    "commands() { local c; for c in $(rigcal \"$@\" --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z-]*\\) "   \
    ".*/\\1/p'); "                                                                                           \
    "do echo \"$@\" $c; commands \"$@\" $c; done; }; "

START_TEST(every_command_has_its_help_and_the_version)
{
    const char *seen = rc_test_output(
        COMMANDS "version=$(rigcal --version); [[ $version == 'rigcal '[0-9]* ]] || exit 1\n"
                 "commands | while read -r c; do help=$(rigcal $c --help) && [[ $help == *\"Usage: rigcal $c "
                 "\"* ]] &&\n"
                 "  [[ $(rigcal $c --version) == \"$version\" ]] || { echo $c >&2; exit 1; }; echo $c; done");
    ASSERT_CONTAINS(seen, "\nfit\n");
    ASSERT_CONTAINS(seen, "\nlut sample\n");
}

START_TEST(help_has_three_spellings)
{
    const char *help = rc_test_output("rigcal lut grey --help");
    ck_assert_str_eq(rc_test_output("rigcal help lut grey"), help);
    ck_assert_str_eq(rc_test_output("rigcal lut grey -h"), help);
}

START_TEST(no_command_is_bad_usage)
{
    rc_test_refused(rc_test_shell("rigcal"), "Commands:");
    rc_test_refused(rc_test_shell("rigcal lut"), "Commands:");
}

START_TEST(negative_numbers_are_values)
{
    ck_assert_str_eq(rc_test_output("rigcal rig --yaw -10"), rc_test_output("rigcal rig --yaw=-1e1"));
    ck_assert_str_ne(rc_test_output("rigcal rig --yaw -10"), rc_test_output("rigcal rig --yaw 10"));
    const cJSON *sample = rc_test_json(rc_test_output("rigcal lut sample neutral -10 -.5 0 --format json"));
    ck_assert(rc_test_number(sample, "input/0") == -10 && rc_test_number(sample, "input/1") == -0.5);
}

START_TEST(two_dashes_end_the_options)
{
    rc_test_refused(rc_test_shell("rigcal rig -- --help.json"), "--help.json: cannot read");
}

START_TEST(a_slip_gets_a_suggestion)
{
    rc_test_refused(rc_test_shell("rigcal rendr"), "did you mean \"render\"?");
    rc_test_refused(rc_test_shell("rigcal lut invret"), "did you mean \"invert\"?");
    rc_test_refused(rc_test_shell("rigcal rig --calibraton=none"), "did you mean \"--calibration\"?");
    rc_test_refused(rc_test_shell("rigcal rig -yaw 3"), "did you mean \"--yaw\"?");
    rc_test_refused(rc_test_shell("rigcal rig --format jsno"), "did you mean \"json\"?");
}

START_TEST(bad_usage_names_the_option)
{
    static const char *const cases[][2] = {
        {"rig --yaw", "--yaw: needs a value"},
        {"rig --yaw --format json", "--yaw: needs a value"},
        {"rig --yaw 1,5", "--yaw: \"1,5\" is not a number"},
        {"rig --yaw nan", "is not a number"},
        {"rig --threads 0", "--threads: 0 is outside 1 to 1024"},
        {"rig --threads 1.5", "not a whole number"},
        {"rig --help=yes", "takes no value"},
        {"rig male female", "unexpected argument \"female\""},
        {"fit", "expected FOLDER\nSee 'rigcal fit --help'."},
        {"render", "--output DIR is required"},
        {"render -o a --size 640", "not a size such as"},
        {"render -o a --yaws 1,,2", "--yaws: \"\" is not a number"},
    };
    for (size_t i = 0; i < RC_COUNT(cases); i++)
        rc_test_refused(rc_test_shell("rigcal %s", cases[i][0]), cases[i][1]);
}

static bool is_coloured_on_a_terminal(const char *settings, const char *options)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    rc_test_output("env -u NO_COLOR TERM=xterm %s rigcal lut grey neutral %s >%s", settings, options,
                   ptsname(terminal));
    char text[4096] = "";
    size_t size = 0;
    for (ssize_t count; (count = read(terminal, text + size, sizeof text - 1 - size)) > 0;)
        size += (size_t)count;
    close(terminal);
    ck_assert_uint_gt(size, 0);
    return strchr(text, '\033') != NULL;
}

START_TEST(only_a_table_on_a_willing_terminal_is_coloured)
{
    ck_assert(is_coloured_on_a_terminal("", ""));
    ck_assert(is_coloured_on_a_terminal("NO_COLOR=", ""));
    ck_assert(!is_coloured_on_a_terminal("NO_COLOR=1", ""));
    ck_assert(!is_coloured_on_a_terminal("TERM=dumb", ""));
    ck_assert(!is_coloured_on_a_terminal("", "--format json"));
    ck_assert_ptr_null(strchr(rc_test_output("TERM=xterm rigcal lut grey neutral"), '\033'));
}

RC_SUITE(command_line, every_command_has_its_help_and_the_version, help_has_three_spellings,
         no_command_is_bad_usage, negative_numbers_are_values, two_dashes_end_the_options,
         a_slip_gets_a_suggestion, bad_usage_names_the_option, only_a_table_on_a_willing_terminal_is_coloured)
