#include "support/support.h"

#include "base/text.h"
#include <fnmatch.h>

static const char *const lights[] = {"Main_Face", "Main_Feet", "Rim_Top", NULL};

START_TEST(comparisons_ignore_case)
{
    ck_assert(rc_text_equal("Main_Face", "main_FACE") && !rc_text_equal("Main", "Main_Face"));
    ck_assert(rc_text_starts_with("SOLO-a", "solo-") && !rc_text_starts_with("sol", "solo-"));
    ck_assert(rc_text_ends_with("a.PNG", ".png") && !rc_text_ends_with("png", ".png"));
}

START_TEST(a_name_is_chosen_in_any_case)
{
    int index = -1;
    ASSERT_OK(rc_text_choose(&index, "rim_top", lights, "light", &err));
    ck_assert_int_eq(index, 2);
}

START_TEST(a_slip_gets_the_nearest_name_and_anything_else_the_list)
{
    int index;
    ASSERT_FAILS(rc_text_choose(&index, "MainFace", lights, "light", &err),
                 "unknown light \"MainFace\"; did you mean \"Main_Face\"?");
    ASSERT_FAILS(rc_text_choose(&index, "sun", lights, "light", &err),
                 "expected one of Main_Face, Main_Feet, Rim_Top");
}

START_TEST(a_number_is_all_of_the_text_and_finite)
{
    double value;
    ck_assert(rc_text_number(&value, "-1.5e2") && value == -150);
    for (const char *const *bad =
             (const char *[]){"", "-", "1,5", "1.5x", "1 2", "nan", "inf", "1e999", NULL};
         *bad; bad++)
        ck_assert_msg(!rc_text_number(&value, *bad), "%s was taken", *bad);
}

START_TEST(a_long_message_is_cut_and_keeps_its_context)
{
    rc_error_set(&err, "%5000s", "cause");
    rc_error_prefix(&err, "file:%d", 3);
    ck_assert_uint_eq(strlen(err.message), sizeof err.message - 1);
    ck_assert(rc_text_starts_with(err.message, "file:3: "));
}

START_TEST(patterns_match_as_fnmatch_says)
{
    static const char *const patterns[] = {"*",          "*.png", "a*b*c", "?", "game-[0-9]*.png",
                                           "yaw[-0-9]*", "a[",    "**a",   "",  "*a?[b-]"};
    static const char *const names[] = {"",   "a",          "a.png",      "a.pngx", "a.PNG", "abcbc", "abcb",
                                        "a[", "game-1.png", "game-x.png", "yaw-10", "yaw.5", "aax-"};
    for (size_t p = 0; p < RC_COUNT(patterns); p++)
        for (size_t n = 0; n < RC_COUNT(names); n++)
            ck_assert_msg(rc_text_matches(names[n], patterns[p]) == (fnmatch(patterns[p], names[n], 0) == 0),
                          "%s against %s", names[n], patterns[p]);
    ck_assert(rc_text_matches("写.png", "?.png") && !rc_text_matches("é", "??"));
}

RC_SUITE(text, patterns_match_as_fnmatch_says, comparisons_ignore_case, a_name_is_chosen_in_any_case,
         a_slip_gets_the_nearest_name_and_anything_else_the_list, a_number_is_all_of_the_text_and_finite,
         a_long_message_is_cut_and_keeps_its_context)
