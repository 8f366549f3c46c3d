/* The options that name a grade, for any command's table:
 *
 *     typedef struct { rc_lut_choice lut; ... } settings;        defaults: {.lut = RC_LUT_CHOICE("neutral")}
 *     RC_LUT_OPTIONS(offsetof(settings, lut), "the grade (default neutral)", false),
 *     rc_grade_load(&grade, settings->lut.name, settings->lut.encodings, err);
 */
#pragma once

#include "commands/command.h"

#include "formats/lut/grade_file.h"

typedef struct {
    const char *name; /* NULL when there is no default and none was given */
    rc_encodings encodings;
} rc_lut_choice;

// clang-format off
#define RC_LUT_CHOICE(default_name) {default_name, RC_ENCODINGS_UNSTATED}

/* --lut-in and --lut-out, for the rc_encodings at offset `at`. */
#define RC_ENCODING_OPTIONS(at)                                                                              \
    {"lut-in", NULL, RC_OPTION_CHOICE, (at) + offsetof(rc_encodings, in),                                    \
     "what the LUT takes (default logc3)", .choices = rc_encoding_names},                                    \
    {"lut-out", NULL, RC_OPTION_CHOICE, (at) + offsetof(rc_encodings, out),                                  \
     "what the LUT gives (default linear)", .choices = rc_encoding_names}

/* Those and --lut, for the rc_lut_choice at offset `at`. */
#define RC_LUT_OPTIONS(at, text, is_required)                                                                \
    {"lut", "LUT", RC_OPTION_TEXT, (at) + offsetof(rc_lut_choice, name), text, .required = (is_required)},   \
    RC_ENCODING_OPTIONS((at) + offsetof(rc_lut_choice, encodings))
// clang-format on
