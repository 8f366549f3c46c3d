/* Making a grade from a LUT in memory, and looking inside one. */
#pragma once

#include "colour/lut.h"

static inline rc_encodings rc_encodings_or_default(rc_encodings stated)
{
    return (rc_encodings){stated.in == RC_ENCODING_UNSTATED ? RC_ENCODING_LOGC3 : stated.in,
                          stated.out == RC_ENCODING_UNSTATED ? RC_ENCODING_LINEAR : stated.out};
}

/* Takes over `lut`, also on failure. On success the caller releases *out with rc_grade_free. */
rc_status rc_grade_create(rc_grade **out, rc_lut *lut, rc_encodings encodings, rc_error *err);

/* The tables that it was made from, which it still owns, and their encodings, neither of them unstated. */
rc_lut rc_grade_lut(const rc_grade *grade);
rc_encodings rc_grade_encodings(const rc_grade *grade);

/* A colour at each stage of the transform. */
typedef struct {
    rc_lut_rgb input, output; /* of the LUT, in its encodings */
    rc_display_rgb display;
    rc_srgb shown;
} rc_grade_steps;

rc_grade_steps rc_grade_trace(const rc_grade *grade, rc_linear_rgb scene);

static inline double rc_display_luminance(rc_srgb shown)
{
    const rc_display_rgb display = rc_display_from_srgb(shown);
    return rc_luminance(display.r, display.g, display.b);
}

/* The scene grey whose display-linear luminance is `display_luminance`. */
double rc_grey_from_display_luminance(const rc_grade *grade, double display_luminance);
