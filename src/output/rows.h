/* Rows of results as an aligned table, CSV, JSON Lines or a JSON array, streamed in constant memory. */
#pragma once

#include <rigcal/colour.h>
#include <rigcal/error.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { RC_FORMAT_TABLE, RC_FORMAT_JSON, RC_FORMAT_CSV, RC_FORMAT_JSONL } rc_format;

/* Where results go, and how. */
typedef struct {
    FILE *stream;
    rc_format format;
    bool colour; /* tables may use ANSI colours */
} rc_sink;

typedef enum { RC_COLUMN_TEXT, RC_COLUMN_NUMBER, RC_COLUMN_BOOL } rc_column_type;

typedef struct {
    const char *name; /* the JSON key, and the heading */
    rc_column_type type;
    int decimals; /* in a table; the other formats are unrounded */
    const char
        *parts; /* for a list of numbers, a letter for each: "rgb" gives name_r, name_g, name_b in CSV */
    bool not_in_table; /* too wide for a terminal */
    const char
        *group; /* in JSON, neighbours with one group make an object, or null if the first is unknown */
} rc_column;

typedef enum { RC_TONE_PLAIN, RC_TONE_GOOD, RC_TONE_BAD, RC_TONE_DIM, RC_TONE_HEADING } rc_tone;

/* One cell. NULL text, and a number that is not finite, are unknown: null, empty in CSV, "-" in a table. */
typedef struct {
    const char *text;
    double numbers[4]; /* a bool is 0 or 1 */
    rc_tone tone;
} rc_value;

typedef struct rc_rows rc_rows;

/* `columns` is borrowed until rc_rows_close. CSV's header is left out when `headless`. */
rc_status rc_rows_open(rc_rows **out, const rc_sink *sink, const rc_column *columns, size_t count,
                       bool headless, rc_error *err);
/* One value for each column. A table holds back its first rows to find its widths. */
void rc_rows_add(rc_rows *rows, const rc_value *values);
/* Writes what is held back and releases `rows`, which may be NULL. The caller checks the stream. */
void rc_rows_close(rc_rows *rows);

/* One piece of text for a terminal, in a tone where the sink has colour, with control characters made
 * harmless. */
void rc_sink_print(const rc_sink *sink, rc_tone tone, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Three numbers from 0 to 255. */
static inline rc_value rc_value_from_srgb(rc_srgb colour)
{
    return (rc_value){.numbers = {255 * colour.r, 255 * colour.g, 255 * colour.b}};
}
