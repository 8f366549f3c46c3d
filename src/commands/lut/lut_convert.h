/* Writing a LUT in another form. */
#pragma once

#include <rigcal/grade.h>

typedef struct {
    const char *from, *to;  /* a built-in name or a file; a .bin or .cube file */
    rc_encodings encodings; /* when stated, they are baked in: the result is LogC3 to linear */
    int edge;               /* 0: the same, where the form allows */
} rc_lut_convert_params;

typedef struct {
    int curve_size, edge; /* of what was written */
    bool resampled;       /* otherwise the numbers are the same */
    double worst_error;   /* of resampling, in the output's units, over 20,000 seeded inputs from 0 to 1 */
} rc_lut_conversion;

rc_status rc_lut_convert(rc_lut_conversion *out, const rc_lut_convert_params *params, rc_error *err);
