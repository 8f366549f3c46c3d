/* cJSON's printer needs the whole tree in memory and copies "</script>" and broken UTF-8 as they are. */
#include "formats/json/json_writer.h"

/* The length of the well-formed UTF-8 sequence at `s`, which is not ASCII, or 0 (Unicode table 3-7). */
static size_t sequence_length(const unsigned char *s)
{
    const size_t length = s[0] < 0xc2 || s[0] > 0xf4 ? 0 : s[0] < 0xe0 ? 2 : s[0] < 0xf0 ? 3 : 4;
    const int low = s[0] == 0xe0 ? 0xa0 : s[0] == 0xf0 ? 0x90 : 0x80;
    const int high = s[0] == 0xed ? 0x9f : s[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++)
        if (s[i] < (i == 1 ? low : 0x80) || s[i] > (i == 1 ? high : 0xbf))
            return 0;
    return length;
}

/* How many bytes at `s` are ASCII that needs no escape. */
static size_t plain_length(const unsigned char *s)
{
    size_t length = 0;
    while (s[length] >= ' ' && s[length] < 0x80 && s[length] != '"' && s[length] != '\\' && s[length] != '<')
        length++;
    return length;
}

static void write_string(FILE *stream, const char *text)
{
    putc('"', stream);
    for (const unsigned char *s = (const unsigned char *)text; *s; s++) {
        if (*s == '"' || *s == '\\')
            fprintf(stream, "\\%c", *s);
        else if (*s < ' ' || *s == '<')
            fprintf(stream, "\\u%04x", *s);
        else if (*s < 0x80) {
            const size_t length = plain_length(s);
            fwrite(s, 1, length, stream);
            s += length - 1;
        } else if (sequence_length(s) == 0)
            fputs("\\ufffd", stream);
        else {
            fwrite(s, 1, sequence_length(s), stream);
            s += sequence_length(s) - 1;
        }
    }
    putc('"', stream);
}

static void write_number(FILE *stream, double value)
{
    if (isfinite(value))
        fprintf(stream, "%.12g", value + 0.0); /* the sum turns -0 into 0 */
    else
        fputs("null", stream);
}

static void new_line(const rc_json_writer *json)
{
    if (!json->one_line)
        fprintf(json->stream, "\n%*s", 2 * json->depth, "");
}

static void begin_value(rc_json_writer *json, const char *key)
{
    if (json->depth > 0) {
        if (json->follows)
            fputc(',', json->stream);
        new_line(json);
    }
    if (key) {
        write_string(json->stream, key);
        fputs(json->one_line ? ":" : ": ", json->stream);
    }
    json->follows = true;
}

static void begin_container(rc_json_writer *json, const char *key, char bracket)
{
    begin_value(json, key);
    fputc(bracket, json->stream);
    json->depth++;
    json->follows = false;
}

static void end_container(rc_json_writer *json, char bracket)
{
    json->depth--;
    if (json->follows)
        new_line(json);
    fputc(bracket, json->stream);
    json->follows = true;
    if (json->depth == 0)
        fputc('\n', json->stream);
}

void rc_json_begin_object(rc_json_writer *json, const char *key)
{
    begin_container(json, key, '{');
}

void rc_json_begin_array(rc_json_writer *json, const char *key)
{
    begin_container(json, key, '[');
}

void rc_json_end_object(rc_json_writer *json)
{
    end_container(json, '}');
}

void rc_json_end_array(rc_json_writer *json)
{
    end_container(json, ']');
}

void rc_json_put_string(rc_json_writer *json, const char *key, const char *text)
{
    begin_value(json, key);
    if (text)
        write_string(json->stream, text);
    else
        fputs("null", json->stream);
}

void rc_json_put_number(rc_json_writer *json, const char *key, double value)
{
    begin_value(json, key);
    write_number(json->stream, value);
}

void rc_json_put_numbers(rc_json_writer *json, const char *key, const double *values, size_t count)
{
    begin_value(json, key);
    fputc('[', json->stream);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            fputs(json->one_line ? "," : ", ", json->stream);
        write_number(json->stream, values[i]);
    }
    fputc(']', json->stream);
}

void rc_json_put_vec3(rc_json_writer *json, const char *key, rc_vec3 value)
{
    rc_json_put_numbers(json, key, (const double[]){value.x, value.y, value.z}, 3);
}

void rc_json_put_bool(rc_json_writer *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", json->stream);
}
