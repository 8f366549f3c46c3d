#include "output/rows.h"

#include "formats/json/json_writer.h"
#include <rigcal/arena.h>
#include <rigcal/error.h>
#include <stdarg.h>
#include <string.h>

/* Rows that a table reads before it fixes its widths; a later, wider cell pushes its own row out. */
enum { HELD_ROWS = 512, CELL_SIZE = RC_PATH_SIZE };

struct rc_rows {
    rc_arena arena;
    rc_sink sink;
    const rc_column *columns;
    size_t count;
    rc_json_writer json;
    rc_value *held; /* [HELD_ROWS][count]; NULL once the table has begun */
    size_t held_count;
    int *widths;      /* [count]: of the whole column */
    int *part_widths; /* [count]: of one number in it */
};

void rc_sink_print(const rc_sink *sink, rc_tone tone, const char *format, ...)
{
    static const char *const codes[] = {"", "\033[32m", "\033[31m", "\033[2m", "\033[1m"};
    char text[2 * CELL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *c = text; *c; c++)
        if (((unsigned char)*c < ' ' && *c != '\n') || *c == 0x7f)
            *c = '?';
    const bool toned = sink->colour && tone != RC_TONE_PLAIN;
    fprintf(sink->stream, "%s%s%s", toned ? codes[tone] : "", text, toned ? "\033[0m" : "");
}

static size_t part_count(const rc_column *column)
{
    return column->parts ? strlen(column->parts) : 1;
}

static int letter_count(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static int format_number(char *out, size_t size, double value, int decimals, int width)
{
    if (!isfinite(value))
        return snprintf(out, size, "%*s", width, "-");
    if (fabs(value) >= 1e15)
        return snprintf(out, size, "%*.3g", width, value);
    return snprintf(out, size, "%*.*f", width, decimals, fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value);
}

static void format_cell(char out[CELL_SIZE], const rc_rows *rows, size_t c, const rc_value *value)
{
    const rc_column *column = &rows->columns[c];
    if (column->type == RC_COLUMN_TEXT) {
        snprintf(out, CELL_SIZE, "%s", value->text ? value->text : "-");
    } else if (column->type == RC_COLUMN_BOOL) {
        snprintf(out, CELL_SIZE, "%s",
                 isnan(value->numbers[0]) ? "-"
                 : value->numbers[0] != 0 ? "yes"
                                          : "no");
    } else {
        int used = 0;
        out[0] = '\0';
        for (size_t i = 0; i < part_count(column); i++)
            used += format_number(out + used, CELL_SIZE - (size_t)used, value->numbers[i], column->decimals,
                                  rows->part_widths[c] + (i > 0));
    }
}

/* With no values, the headings. */
static void write_table_row(const rc_rows *rows, const rc_value *values)
{
    int owed = 0; /* spaces, written only before more text so that no line ends in them */
    for (size_t c = 0; c < rows->count; c++) {
        const rc_column *column = &rows->columns[c];
        if (column->not_in_table)
            continue;
        char text[CELL_SIZE];
        if (values)
            format_cell(text, rows, c, &values[c]);
        else
            snprintf(text, sizeof text, "%s", column->name);
        const int spare = rc_max_int(rows->widths[c] - letter_count(text), 0);
        const bool right = column->type == RC_COLUMN_NUMBER;
        owed += right ? spare : 0;
        if (text[0]) {
            rc_sink_print(&rows->sink, values ? values[c].tone : RC_TONE_HEADING, "%*s%s", owed, "", text);
            owed = 0;
        }
        owed += (right ? 0 : spare) + 2;
    }
    fputc('\n', rows->sink.stream);
}

static void begin_table(rc_rows *rows)
{
    char text[CELL_SIZE];
    for (size_t c = 0; c < rows->count; c++) {
        const rc_column *column = &rows->columns[c];
        for (size_t r = 0; r < rows->held_count && column->type == RC_COLUMN_NUMBER; r++)
            for (size_t i = 0; i < part_count(column); i++) {
                const double number = rows->held[r * rows->count + c].numbers[i];
                rows->part_widths[c] = rc_max_int(
                    rows->part_widths[c], format_number(text, sizeof text, number, column->decimals, 0));
            }
        rows->widths[c] = letter_count(column->name);
        for (size_t r = 0; r < rows->held_count; r++) {
            format_cell(text, rows, c, &rows->held[r * rows->count + c]);
            rows->widths[c] = rc_max_int(rows->widths[c], letter_count(text));
        }
    }
    write_table_row(rows, NULL);
    for (size_t r = 0; r < rows->held_count; r++)
        write_table_row(rows, &rows->held[r * rows->count]);
    rows->held = NULL;
}

/* False when the row cannot be held, for want of room or of memory. */
static bool hold(rc_rows *rows, const rc_value *values)
{
    if (rows->held_count == HELD_ROWS)
        return false;
    rc_value *row = &rows->held[rows->held_count * rows->count];
    for (size_t c = 0; c < rows->count; c++) {
        row[c] = values[c];
        row[c].text = values[c].text ? rc_arena_printf(&rows->arena, "%s", values[c].text) : NULL;
        if (values[c].text && !row[c].text)
            return false;
    }
    rows->held_count++;
    return true;
}

/* A spreadsheet runs a cell that starts like a formula; a leading apostrophe keeps it text. */
static void write_csv_text(FILE *stream, const char *text)
{
    const char first = text[strspn(text, " ")];
    const bool formula = first && strchr("=+-@\t\r", first), quoted = formula || strpbrk(text, ",;\"\r\n");
    fputs(formula ? "\"'" : quoted ? "\"" : "", stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    if (quoted)
        fputc('"', stream);
}

/* With no values, the header. */
static void write_csv_row(const rc_rows *rows, const rc_value *values)
{
    FILE *stream = rows->sink.stream;
    for (size_t c = 0; c < rows->count; c++)
        for (size_t i = 0; i < part_count(&rows->columns[c]); i++) {
            const rc_column *column = &rows->columns[c];
            if (c + i > 0)
                fputc(',', stream);
            if (!values && column->parts)
                fprintf(stream, "%s_%c", column->name, column->parts[i]);
            else if (!values)
                write_csv_text(stream, column->name);
            else if (column->type == RC_COLUMN_TEXT)
                write_csv_text(stream, values[c].text ? values[c].text : "");
            else if (isfinite(values[c].numbers[i]) && column->type == RC_COLUMN_BOOL)
                fputs(values[c].numbers[0] != 0 ? "true" : "false", stream);
            else if (isfinite(values[c].numbers[i]))
                fprintf(stream, "%.12g", values[c].numbers[i] + 0.0);
        }
    fputc('\n', stream);
}

static bool is_known(const rc_column *column, const rc_value *value)
{
    for (size_t i = 0; i < part_count(column); i++)
        if (isfinite(value->numbers[i]))
            return true;
    return false;
}

static void write_json_value(rc_json_writer *json, const rc_column *column, const rc_value *value)
{
    if (column->type == RC_COLUMN_TEXT)
        rc_json_put_string(json, column->name, value->text);
    else if (is_known(column, value) && column->type == RC_COLUMN_BOOL)
        rc_json_put_bool(json, column->name, value->numbers[0] != 0);
    else if (is_known(column, value) && column->parts)
        rc_json_put_numbers(json, column->name, value->numbers, part_count(column));
    else
        rc_json_put_number(json, column->name, value->numbers[0]);
}

/* Returns the column after the group that starts at `first`. */
static size_t write_json_group(rc_rows *rows, const rc_value *values, size_t first)
{
    const rc_column *columns = rows->columns;
    size_t end = first;
    while (end < rows->count && columns[end].group && strcmp(columns[end].group, columns[first].group) == 0)
        end++;
    if (!is_known(&columns[first], &values[first])) {
        rc_json_put_string(&rows->json, columns[first].group, NULL);
        return end;
    }
    rc_json_begin_object(&rows->json, columns[first].group);
    for (size_t c = first; c < end; c++)
        write_json_value(&rows->json, &columns[c], &values[c]);
    rc_json_end_object(&rows->json);
    return end;
}

static void write_json_row(rc_rows *rows, const rc_value *values)
{
    rc_json_begin_object(&rows->json, NULL);
    for (size_t c = 0; c < rows->count; c++) {
        if (rows->columns[c].group)
            c = write_json_group(rows, values, c) - 1;
        else
            write_json_value(&rows->json, &rows->columns[c], &values[c]);
    }
    rc_json_end_object(&rows->json);
}

rc_status rc_rows_open(rc_rows **out, const rc_sink *sink, const rc_column *columns, size_t count,
                       bool headless, rc_error *err)
{
    *out = NULL;
    rc_arena arena = {0};
    rc_rows *rows = rc_arena_alloc(&arena, 1, sizeof *rows);
    int *widths = rc_arena_alloc(&arena, 2 * count, sizeof *widths);
    rc_value *held = rc_arena_alloc(&arena, HELD_ROWS * count, sizeof *held);
    if (!rows || !widths || !held) {
        rc_arena_free(&arena);
        return rc_fail_memory(err);
    }
    *rows = (rc_rows){
        .arena = arena,
        .sink = *sink,
        .columns = columns,
        .count = count,
        .json = {.stream = sink->stream, .one_line = sink->format == RC_FORMAT_JSONL},
        .held = sink->format == RC_FORMAT_TABLE ? held : NULL,
        .widths = widths,
        .part_widths = widths + count,
    };
    if (sink->format == RC_FORMAT_JSON)
        rc_json_begin_array(&rows->json, NULL);
    else if (sink->format == RC_FORMAT_CSV && !headless)
        write_csv_row(rows, NULL);
    *out = rows;
    return RC_OK;
}

void rc_rows_add(rc_rows *rows, const rc_value *values)
{
    if (rows->sink.format == RC_FORMAT_CSV) {
        write_csv_row(rows, values);
    } else if (rows->sink.format != RC_FORMAT_TABLE) {
        write_json_row(rows, values);
    } else if (!rows->held || !hold(rows, values)) {
        if (rows->held)
            begin_table(rows);
        write_table_row(rows, values);
    }
}

void rc_rows_close(rc_rows *rows)
{
    if (!rows)
        return;
    if (rows->held)
        begin_table(rows);
    if (rows->sink.format == RC_FORMAT_JSON)
        rc_json_end_array(&rows->json);
    rc_arena_free(&rows->arena);
}
