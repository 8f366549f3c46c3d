/* Streams JSON to a file: nothing is allocated, so only the stream itself can fail. */
#pragma once

#include <rigcal/geometry.h>
#include <stdio.h>

/* Start with {.stream = ...}. Below, `key` is NULL inside an array and for the root. */
typedef struct {
    FILE *stream;
    bool one_line; /* for JSON Lines and for pages; otherwise indented */
    int depth;
    bool follows; /* the next value needs a comma */
} rc_json_writer;

void rc_json_begin_object(rc_json_writer *json, const char *key);
void rc_json_begin_array(rc_json_writer *json, const char *key);
/* Ending the root also ends the line. */
void rc_json_end_object(rc_json_writer *json);
void rc_json_end_array(rc_json_writer *json);

/* NULL gives null. "<" is escaped, so the result is safe in an HTML script element; bytes that are not UTF-8
 * become U+FFFD. */
void rc_json_put_string(rc_json_writer *json, const char *key, const char *text);
/* Twelve significant digits. A value that is not finite gives null. */
void rc_json_put_number(rc_json_writer *json, const char *key, double value);
void rc_json_put_numbers(rc_json_writer *json, const char *key, const double *values, size_t count);
void rc_json_put_vec3(rc_json_writer *json, const char *key, rc_vec3 value);
void rc_json_put_bool(rc_json_writer *json, const char *key, bool value);
