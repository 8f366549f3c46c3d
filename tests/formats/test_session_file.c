#include "support/support.h"

#include <rigcal/session.h>
#include <stdio.h>

#define CAPTURE "\"game\": \"g.png\", \"regions\": \"r.json\""
#define DRAWN(exposure) "\"rendered_with\": {\"gains\": {}, \"exposure\": " #exposure ", \"yawOffset\": 0}"

static rc_session *session;

static rc_status load(const char *root, const char *captures)
{
    char text[2048];
    snprintf(text, sizeof text, "{%s, \"captures\": [%s]}", root, captures);
    rc_test_output("mkdir -p 'my set'");
    rc_test_write("my set/session.json", text);
    rc_session_free(session);
    return rc_session_load(&session, "my set", &err);
}

START_TEST(what_is_left_out_is_unknown_or_the_default)
{
    ASSERT_OK(load("\"lut\": \"neutral\"", "{" CAPTURE "}"));
    const rc_capture *capture = session->captures;
    ck_assert_str_eq(session->rig.name, "female");
    ck_assert_str_eq(capture->name, "capture-1");
    ck_assert_str_eq(capture->game_lut, "neutral");
    ck_assert(!capture->studio && !capture->has_page && isnan(capture->turn_deg) &&
              isnan(capture->solo_yaw_deg));
}

START_TEST(paths_are_relative_to_the_file_and_may_be_written_as_on_windows)
{
    rc_test_output("mkdir -p 'my set/Face' && touch 'my set/Face/A.png'");
    ASSERT_OK(load("\"lut\": \"grade.bin\"",
                   "{\"game\": [\"face\\\\a.PNG\", \"/b.png\"], \"regions\": \"r.json\"}"));
    ck_assert_uint_eq(session->captures->game_count, 2);
    ck_assert_str_eq(session->captures->game[0], "my set/Face/A.png");
    ck_assert_str_eq(session->captures->game[1], "/b.png");
    ck_assert_str_eq(session->captures->lut, "my set/grade.bin");
}

START_TEST(a_capture_overrides_the_session)
{
    ASSERT_OK(load("\"lut\": \"neutral\", " DRAWN(2),
                   "{" CAPTURE ", \"lut\": \"aces\", " DRAWN(3) "}, {" CAPTURE ", \"game_lut\": \"aces\"}"));
    const rc_capture *first = &session->captures[0], *second = &session->captures[1];
    ck_assert(first->rendered_with.exposure == 3 && second->rendered_with.exposure == 2 &&
              session->rendered_with.exposure == 2);
    ck_assert_str_eq(first->game_lut, "aces");
    ck_assert_str_eq(second->lut, "neutral");
    ck_assert_str_eq(second->game_lut, "aces");
}

START_TEST(nothing_that_changes_the_answer_is_assumed)
{
    ASSERT_FAILS(load("\"rig\": \"male\"", "{" CAPTURE "}"), "session.json: lut: missing");
    ASSERT_FAILS(load("\"lut\": \"neutral\"", "{" CAPTURE ", \"studio\": \"s\"}"), "rendered_with: missing");
    ASSERT_FAILS(load("\"lut\": \"neutral\", \"rendered_with\": \"shipped\"", "{" CAPTURE "}"),
                 "expected literal values");
    ck_assert_ptr_null(session);
}

START_TEST(mistakes_in_a_capture_are_named_with_their_place)
{
    static const char *const cases[][2] = {
        {"", "captures: 0 entries"},
        {"{\"regions\": \"r\"}", "captures[0].game: missing"},
        {"{\"game\": []}", "captures[0].game: 0 entries"},
        {"{\"game\": \"face\\new.png\"}", "a single backslash"},
        {"{" CAPTURE ", \"trun\": 1}", "did you mean \"turn\""},
        {"{" CAPTURE ", \"page\": \"hiar\"}",
         "captures[0].page: unknown value \"hiar\"; did you mean \"hair\""},
        {"{" CAPTURE ", \"name\": \"a\"}, {" CAPTURE ", \"name\": \"a\"}",
         "captures[1]: a second capture named \"a\""},
    };
    for (size_t i = 0; i < RC_COUNT(cases); i++)
        ASSERT_FAILS(load("\"lut\": \"neutral\"", cases[i][0]), cases[i][1]);
}

RC_SUITE(session_file, what_is_left_out_is_unknown_or_the_default,
         paths_are_relative_to_the_file_and_may_be_written_as_on_windows, a_capture_overrides_the_session,
         nothing_that_changes_the_answer_is_assumed, mistakes_in_a_capture_are_named_with_their_place)
