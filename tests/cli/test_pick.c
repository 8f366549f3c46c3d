#include "support/support.h"

#define EXAMPLE "\"$RIGCAL_SOURCE\"/captures.example"

START_TEST(the_page_refers_to_no_other_file_and_holds_a_shared_frame_once)
{
    rc_test_output("rigcal pick " EXAMPLE " -o pick.html");
    ck_assert_str_eq(
        rc_test_output(
            "grep -oE '(src|href)=\"[^,\"]*|^import |\\{\\{[a-z]+\\}\\}' pick.html | uniq -c | tr -s ' '"),
        " 1 href=\"data:\n 3 src=\"data:image/jpeg;base64\n");
}
END_TEST

START_TEST(a_frame_that_is_cut_short_leaves_no_page)
{
    rc_test_output("head -c 5000 " EXAMPLE "/face/game.png >cut.png");
    rc_test_refused(rc_test_shell("rigcal pick --game cut.png"), "cut.png");
    ck_assert_str_eq(rc_test_output("ls -A | grep -c pick || true"), "0\n");
}
END_TEST

START_TEST(regions_that_a_fit_would_refuse_are_opened_with_the_reason)
{
    rc_test_write("regions.json", "{\"game\": {\"landmarks\": {\"chin\": [5, 5]}}}");
    ASSERT_CONTAINS(rc_test_output("rigcal pick --game " EXAMPLE "/face/game.png"),
                    "regions.json: game.landmarks: too few landmarks");
}
END_TEST

RC_SUITE(pick, the_page_refers_to_no_other_file_and_holds_a_shared_frame_once,
         a_frame_that_is_cut_short_leaves_no_page, regions_that_a_fit_would_refuse_are_opened_with_the_reason)
