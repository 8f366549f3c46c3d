#include "commands/lut/lut_convert.h"

#include "base/random.h"
#include "colour/grade.h"
#include "formats/lut/grade_file.h"
#include "formats/lut/lut_file.h"

enum { USUAL_EDGE = 64, PROBES = 20000 };

static rc_lut_rgb table_at(const void *lut, rc_lut_rgb input)
{
    return rc_lut_sample(lut, input);
}

static rc_lut_rgb grade_at(const void *grade, rc_lut_rgb logc)
{
    const rc_linear_rgb scene = {rc_logc3_decode(logc.rgb[0]), rc_logc3_decode(logc.rgb[1]),
                                 rc_logc3_decode(logc.rgb[2])};
    const rc_display_rgb display = rc_grade_trace(grade, scene).display;
    return (rc_lut_rgb){{display.r, display.g, display.b}};
}

static rc_status resample(rc_lut_conversion *out, const rc_lut_convert_params *params,
                          rc_lut_function *function, const void *context, rc_error *err)
{
    *out = (rc_lut_conversion){.edge = params->edge ? params->edge : USUAL_EDGE, .resampled = true};
    rc_lut baked;
    RC_TRY(rc_lut_bake(&baked, out->edge, function, context, err));
    rc_random random = {0};
    for (int i = 0; i < PROBES; i++) {
        rc_lut_rgb input;
        for (int c = 0; c < 3; c++)
            input.rgb[c] = rc_random_uniform(&random, 0, 1);
        const rc_lut_rgb before = function(context, input), after = rc_lut_sample(&baked, input);
        for (int c = 0; c < 3; c++)
            out->worst_error = rc_max(out->worst_error, fabs(after.rgb[c] - before.rgb[c]));
    }
    const rc_status status = rc_lut_save(params->to, &baked, err);
    rc_lut_free(&baked);
    return status;
}

static rc_status convert_grade(rc_lut_conversion *out, const rc_lut_convert_params *params, rc_error *err)
{
    rc_grade *grade = NULL;
    RC_TRY(rc_grade_load(&grade, params->from, params->encodings, err));
    const rc_status status = resample(out, params, grade_at, grade, err);
    rc_grade_free(grade);
    return status;
}

rc_status rc_lut_convert(rc_lut_conversion *out, const rc_lut_convert_params *params, rc_error *err)
{
    rc_lut_file_type type = RC_LUT_FILE_XLUT;
    RC_TRY(rc_lut_file_type_of(&type, params->to, err));
    const rc_encodings used = rc_encodings_or_default(params->encodings);
    if (used.in != RC_ENCODING_LOGC3 || used.out != RC_ENCODING_LINEAR)
        return convert_grade(out, params, err);
    rc_lut lut;
    RC_TRY(rc_lut_load(&lut, NULL, params->from, err));
    *out = (rc_lut_conversion){.curve_size = lut.curve.size, .edge = lut.cube.size};
    const bool fits = params->edge ? params->edge == lut.cube.size && rc_lut_is_plain(&lut)
                                   : type == RC_LUT_FILE_CUBE || rc_lut_is_plain(&lut);
    const rc_status status =
        fits ? rc_lut_save(params->to, &lut, err) : resample(out, params, table_at, &lut, err);
    rc_lut_free(&lut);
    return status;
}
