/* What the `lut` commands print. */
#pragma once

#include "colour/lut.h"
#include "commands/lut/grade_picture.h"
#include "commands/lut/lut_convert.h"
#include "output/rows.h"

typedef struct {
    const char *name, *form;
    const rc_grade *grade;
    const char *objection; /* why it is refused as a grade, or NULL */
    rc_grade_inspection inspection;
} rc_lut_info;

void rc_lut_info_write(const rc_sink *sink, const rc_lut_info *info);

/* A row for each grey: how it shows at `exposure`. */
rc_status rc_lut_greys_write(const rc_sink *sink, const rc_grade *grade, const double *greys, size_t count,
                             double exposure, rc_error *err);
void rc_lut_sample_write(const rc_sink *sink, rc_lut_rgb input, rc_lut_rgb output);

/* Each stage from scene light to the screen, and from the screen back. */
void rc_lut_forward_write(const rc_sink *sink, const rc_grade *grade, rc_linear_rgb scene, double exposure);
void rc_lut_inverse_write(const rc_sink *sink, const rc_grade *grade, rc_srgb shown, double exposure);

void rc_lut_picture_write(const rc_sink *sink, const rc_grade_picture_params *params,
                          const rc_grade_picture_result *result, bool with_timing);
void rc_lut_conversion_write(const rc_sink *sink, const rc_lut_convert_params *params,
                             const rc_lut_conversion *result);
