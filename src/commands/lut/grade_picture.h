/* A picture file through a grade, back through one, or from one to another. */
#pragma once

#include "colour/inspection.h"

typedef struct {
    const char *lut; /* a built-in name or a file; NULL on a side that is scene light */
    rc_encodings encodings;
    double exposure;
} rc_picture_side;

/* Scene light is linear in OpenEXR, and sRGB-encoded in PNG and JPEG. A graded picture is written as an 8-bit
 * PNG. */
typedef struct {
    const char *input, *output;
    rc_picture_side from, to; /* at least one has a LUT */
    const char *flags_output; /* may be NULL: a PNG of each input pixel's rc_pixel_kind */
} rc_grade_picture_params;

typedef struct {
    int width, height;
    size_t classes[RC_PIXEL_KINDS]; /* pixels, where `from` has a LUT */
    size_t above_white;             /* pixels whose scene light a PNG could not hold */
    double transform_ms;            /* with the grades' set-up; without files and the pictures' allocation */
} rc_grade_picture_result;

rc_status rc_grade_picture(rc_grade_picture_result *out, const rc_grade_picture_params *params,
                           rc_error *err);
