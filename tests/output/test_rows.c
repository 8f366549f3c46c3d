#include "support/support.h"

#include "output/rows.h"

static const rc_column columns[] = {
    {.name = "patch", .type = RC_COLUMN_TEXT},
    {.name = "at", .type = RC_COLUMN_NUMBER, .decimals = 1, .parts = "xy"},
    {.name = "lost", .type = RC_COLUMN_BOOL},
};

static const rc_value known[] = {
    {.text = "café"}, {.numbers = {-0.01, 12.34}}, {.numbers = {1}, .tone = RC_TONE_BAD}};
static const rc_value unknown[] = {{.text = NULL}, {.numbers = {NAN, INFINITY}}, {.numbers = {NAN}}};

/* `count` rows: `first`, then `unknown` over and over. */
static const char *printed(rc_sink sink, const rc_value *first, int count)
{
    sink.stream = fopen("out", "w");
    rc_rows *rows;
    ASSERT_OK(rc_rows_open(&rows, &sink, columns, RC_COUNT(columns), false, &err));
    for (int i = 0; i < count; i++)
        rc_rows_add(rows, i ? unknown : first);
    rc_rows_close(rows);
    fclose(sink.stream);
    return rc_test_read("out", NULL);
}

static const char *with_name(rc_format format, const char *name)
{
    return printed((rc_sink){.format = format}, (rc_value[3]){{.text = name}}, 1);
}

START_TEST(a_table_aligns_by_letters_and_shows_no_negative_zero)
{
    ck_assert_str_eq(printed((rc_sink){.format = RC_FORMAT_TABLE}, known, 2), "patch         at  lost\n"
                                                                              "café    0.0 12.3  yes\n"
                                                                              "-         -    -  -\n");
}

START_TEST(a_long_table_loses_no_row)
{
    printed((rc_sink){.format = RC_FORMAT_TABLE}, known, 2000);
    ck_assert_str_eq(rc_test_output("uniq -c out | awk '{print $1}'"), "1\n1\n1999\n");
}

START_TEST(tones_show_where_the_sink_has_colour)
{
    ASSERT_CONTAINS(printed((rc_sink){.colour = true}, known, 1), "\033[31m  yes\033[0m");
}

START_TEST(a_name_cannot_steer_the_terminal)
{
    ASSERT_CONTAINS(with_name(RC_FORMAT_TABLE, "a\033[2J\r"), "a?[2J?");
}

START_TEST(csv_has_a_column_for_each_part_and_leaves_unknowns_empty)
{
    ck_assert_str_eq(printed((rc_sink){.format = RC_FORMAT_CSV}, known, 2),
                     "patch,at_x,at_y,lost\ncafé,-0.01,12.34,true\n,,,\n");
}

START_TEST(csv_text_stays_text)
{
    static const char *const cases[][2] = {
        {"=1+1", "\n\"'=1+1\","},
        {" @a", "\n\"' @a\","},
        {"-a", "\n\"'-a\","},
        {"+a", "\n\"'+a\","},
        {"a,\"b\"\n", "\n\"a,\"\"b\"\"\n\","},
        {"a;=1", "\n\"a;=1\","},
    };
    for (size_t i = 0; i < RC_COUNT(cases); i++)
        ASSERT_CONTAINS(with_name(RC_FORMAT_CSV, cases[i][0]), cases[i][1]);
}

START_TEST(json_lines_has_a_row_on_each_line_and_null_for_unknowns)
{
    ck_assert_str_eq(printed((rc_sink){.format = RC_FORMAT_JSONL}, known, 2),
                     "{\"patch\":\"café\",\"at\":[-0.01,12.34],\"lost\":true}\n"
                     "{\"patch\":null,\"at\":null,\"lost\":null}\n");
}

START_TEST(json_is_an_array_of_any_length)
{
    for (int count = 0; count < 3; count++) {
        const cJSON *rows = rc_test_json(printed((rc_sink){.format = RC_FORMAT_JSON}, known, count));
        ck_assert(cJSON_IsArray(rows) && cJSON_GetArraySize(rows) == count);
    }
}

RC_SUITE(rows, a_table_aligns_by_letters_and_shows_no_negative_zero, a_long_table_loses_no_row,
         tones_show_where_the_sink_has_colour, a_name_cannot_steer_the_terminal,
         csv_has_a_column_for_each_part_and_leaves_unknowns_empty, csv_text_stays_text,
         json_lines_has_a_row_on_each_line_and_null_for_unknowns, json_is_an_array_of_any_length)
