#include "support/support.h"

#include "formats/json/json.h"
#include "formats/json/json_writer.h"

/* {"captures": [{"turn": -180 to 180}, ...]}; keeps the last turn. */
static rc_status read_turns(void *out, rc_json root, rc_error *error)
{
    size_t count;
    RC_TRY(rc_json_version(root, 1, error));
    RC_TRY(rc_json_object(root, RC_KEYS("version", "captures"), error));
    RC_TRY(rc_json_array(&count, rc_json_at(root, "captures"), 1, 2, error));
    RC_JSON_EACH (capture, rc_json_at(root, "captures")) {
        RC_TRY(rc_json_object(capture, RC_KEYS("turn"), error));
        RC_TRY(rc_json_number(out, rc_json_at(capture, "turn"), -180, 180, error));
    }
    return RC_OK;
}

static double turn;

static rc_status read_bytes(const char *text, size_t size)
{
    rc_test_write_bytes("a.json", text, size);
    return rc_json_read_file(&turn, read_turns, "a.json", &err);
}

static rc_status read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

START_TEST(a_bom_crlf_tabs_and_notes_change_nothing)
{
    ASSERT_OK(read_text("\xef\xbb\xbf{\r\n\t\"$schema\": \"x\", \"comment\": \"C:\\\\users \\u00e9\",\r\n"
                        "\t\"captures\": [{\"turn\": -2.5E1}]\r\n}\r\n\r\n"));
    ck_assert_double_eq(turn, -25);
}

START_TEST(utf_16_is_named_with_or_without_its_mark)
{
    ASSERT_FAILS(read_bytes("\xff\xfe{\0}\0", 6), "a.json: the text is UTF-16");
    ASSERT_FAILS(read_bytes("\xfe\xff\0{\0}", 6), "UTF-16");
    ASSERT_FAILS(read_bytes("{\0}\0", 4), "UTF-16");
}

START_TEST(a_syntax_error_has_its_line_and_its_column_in_letters)
{
    ASSERT_FAILS(read_text("{\r\n\"é\": 1 2}"), "a.json:2:8: not valid JSON");
    ASSERT_FAILS(read_text("\xef\xbb\xbf{\"a\": x}"), "a.json:1:7: ");
    ASSERT_FAILS(read_text("{}\n{}"), "a.json:2:1: ");
}

START_TEST(a_cut_file_says_so)
{
    ASSERT_FAILS(read_text(""), "ends too soon");
    ASSERT_FAILS(read_text("{\"captures\": [1,"), "ends too soon");
}

START_TEST(a_single_backslash_never_shortens_a_path)
{
    ASSERT_FAILS(read_text("{\n  // the key light\n  \"comment\": \"a\"}"), "line 2, column 3: a comment");
    ASSERT_FAILS(read_text("{\"comment\": \"a//b\" /* C:\\users */}"), "column 20: a comment");
    ASSERT_FAILS(read_text("{} // done"), "column 4: a comment");
    ASSERT_FAILS(read_text("{\"comment\": \"a//b\" \"c\": 1} // later"), "missing or extra comma");
    ASSERT_FAILS(read_text("{\"comment\": \"face\\game.png\"}"), "write a backslash as");
    ASSERT_FAILS(read_text("{\"comment\": \"face\\upper.png\"}"),
                 "1:18: not valid JSON at line 1, column 18: write a backslash as");
}

START_TEST(a_zero_never_shortens_a_key)
{
    ASSERT_FAILS(read_text("{\"captures\\u0000x\": [{\"turn\": 1}]}"), "not valid JSON");
    static const char raw[] = "{\"captures\0x\": [{\"turn\": 1}]}";
    ASSERT_FAILS(read_bytes(raw, sizeof raw - 1), "not valid JSON");
}

START_TEST(each_mistake_is_named_with_its_place)
{
    static const char *const cases[][2] = {
        {"[]", "a.json: expected a JSON object"},
        {"{}", "a.json: captures: missing; expected a list"},
        {"{\"version\": 2}", "version: version 2 needs a newer rigcal"},
        {"{\"version\": 1.5}", "version: expected a whole number"},
        {"{\"captures\": [], \"captures\": []}", "\"captures\" appears twice"},
        {"{\"Captures\": []}", "unknown key \"Captures\"; did you mean \"captures\"?"},
        {"{\"captures\": [1, 2, 3]}", "captures: 3 entries; the limit is 2"},
        {"{\"captures\": [null]}", "captures[0]: expected an object"},
        {"{\"captures\": [{\"turn\": 1}, {\"trun\": 1}]}",
         "captures[1]: unknown key \"trun\"; did you mean \"turn\"?"},
        {"{\"captures\": [{\"turn\": \"1\"}]}", "captures[0].turn: expected a number, without quotes"},
        {"{\"captures\": [{\"turn\": 1e999}]}", "expected a finite number"},
        {"{\"captures\": [{\"turn\": 181}]}", "181 is outside -180 to 180"},
    };
    for (size_t i = 0; i < RC_COUNT(cases); i++)
        ASSERT_FAILS(read_text(cases[i][0]), cases[i][1]);
}

START_TEST(deep_nesting_does_not_exhaust_the_stack)
{
    static char brackets[1000000];
    memset(brackets, '[', sizeof brackets);
    ASSERT_FAILS(read_bytes(brackets, sizeof brackets), "not valid JSON");
}

static const char *written(bool one_line, const char *text)
{
    rc_json_writer json = {.stream = fopen("out", "w"), .one_line = one_line};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "s", text);
    rc_json_put_numbers(&json, "n", (double[]){-0.0, NAN, INFINITY, 1.0 / 3}, 4);
    rc_json_begin_array(&json, "empty");
    rc_json_end_array(&json);
    rc_json_put_bool(&json, "b", true);
    rc_json_end_object(&json);
    fclose(json.stream);
    return rc_test_read("out", NULL);
}

START_TEST(unknown_values_are_written_as_null_in_both_layouts)
{
    ck_assert_str_eq(written(true, NULL),
                     "{\"s\":null,\"n\":[0,null,null,0.333333333333],\"empty\":[],\"b\":true}\n");
    ck_assert_str_eq(
        written(false, NULL),
        "{\n  \"s\": null,\n  \"n\": [0, null, null, 0.333333333333],\n  \"empty\": [],\n  \"b\": true\n}\n");
}

START_TEST(any_text_comes_back_and_cannot_end_a_script_element)
{
    const char *text = "\"\\\n\t\x01</script> é € 😀";
    ck_assert_str_eq(rc_test_string(rc_test_json(written(true, text)), "s"), text);
    ck_assert_ptr_null(strchr(written(true, text), '<'));
}

START_TEST(bytes_that_are_not_utf_8_are_replaced)
{
    ASSERT_CONTAINS(written(true, "caf\xe9"), "\"caf\\ufffd\"");
    ASSERT_CONTAINS(written(true, "\xed\xa0\x80"), "\"\\ufffd\\ufffd\\ufffd\""); /* a surrogate */
}

RC_SUITE(json, a_bom_crlf_tabs_and_notes_change_nothing, utf_16_is_named_with_or_without_its_mark,
         a_syntax_error_has_its_line_and_its_column_in_letters, a_cut_file_says_so,
         a_single_backslash_never_shortens_a_path, a_zero_never_shortens_a_key,
         each_mistake_is_named_with_its_place, deep_nesting_does_not_exhaust_the_stack,
         unknown_values_are_written_as_null_in_both_layouts,
         any_text_comes_back_and_cannot_end_a_script_element, bytes_that_are_not_utf_8_are_replaced)
