/* Each report is a list of facts, written once for both formats: a line of the table is a key of the JSON. */
#include "commands/lut/output.h"

#include "colour/grade.h"
#include "formats/json/json_writer.h"

typedef struct {
    const rc_sink *sink;
    rc_json_writer json; /* without a stream for a table */
} sheet;

static sheet begin(const rc_sink *sink)
{
    sheet s = {sink, {.stream = sink->format == RC_FORMAT_JSON ? sink->stream : NULL}};
    if (s.json.stream)
        rc_json_begin_object(&s.json, NULL);
    return s;
}

static void end(sheet *s)
{
    if (s->json.stream)
        rc_json_end_object(&s->json);
}

/* NULL is left out of a table. */
static void put_text(sheet *s, const char *key, const char *text)
{
    if (s->json.stream) {
        rc_json_put_string(&s->json, key, text);
    } else if (text) {
        rc_sink_print(s->sink, RC_TONE_PLAIN, "%-16s%s", key, text);
        fputc('\n', s->sink->stream);
    }
}

static void put_bool(sheet *s, const char *key, bool value)
{
    if (s->json.stream)
        rc_json_put_bool(&s->json, key, value);
    else
        put_text(s, key, value ? "yes" : "no");
}

/* One number, or a list. The remark is for the table alone. */
static void put_numbers(sheet *s, const char *key, const double *values, size_t count, const char *remark)
{
    if (s->json.stream) {
        if (count == 1)
            rc_json_put_number(&s->json, key, values[0]);
        else
            rc_json_put_numbers(&s->json, key, values, count);
        return;
    }
    fprintf(s->sink->stream, "%-16s", key);
    for (size_t i = 0; i < count; i++) {
        const int width = i + 1 < count || remark ? 12 : 0;
        if (isfinite(values[i]))
            fprintf(s->sink->stream, "%-*.*g%s", width, values[i] == floor(values[i]) ? 12 : 6, values[i],
                    width ? " " : "");
        else
            fprintf(s->sink->stream, "%-*s%s", width, "-", width ? " " : "");
    }
    if (remark)
        rc_sink_print(s->sink, RC_TONE_DIM, "%s", remark);
    fputc('\n', s->sink->stream);
}

static void put_number(sheet *s, const char *key, double value, const char *remark)
{
    put_numbers(s, key, &value, 1, remark);
}

#define PUT_RGB(s, key, colour, scale, remark)                                                               \
    put_numbers(s, key, (const double[]){(colour).r * (scale), (colour).g * (scale), (colour).b * (scale)},  \
                3, remark)

void rc_lut_info_write(const rc_sink *sink, const rc_lut_info *info)
{
    const rc_lut lut = rc_grade_lut(info->grade);
    const rc_lut_table *first = lut.curve.size ? &lut.curve : &lut.cube;
    const rc_grade_inspection *inspection = &info->inspection;
    sheet s = begin(sink);
    put_text(&s, "lut", info->name);
    put_text(&s, "form", info->form);
    put_number(&s, "size", lut.cube.size, "nodes along an edge of the 3D table");
    put_number(&s, "curve_size", lut.curve.size, "rows of the 1D table");
    put_numbers(&s, "input_min", first->low, 3, NULL);
    put_numbers(&s, "input_max", first->high, 3, NULL);
    put_numbers(&s, "output_min", inspection->output_low, 3, NULL);
    put_numbers(&s, "output_max", inspection->output_high, 3, NULL);
    put_bool(&s, "monotonic", inspection->monotonic);
    put_number(&s, "worst_fall", inspection->worst_fall,
               "of a channel along its own axis, from node to node");
    put_text(&s, "lut_in", rc_encoding_names[rc_grade_encodings(info->grade).in]);
    put_text(&s, "lut_out", rc_encoding_names[rc_grade_encodings(info->grade).out]);
    put_bool(&s, "usable", !info->objection);
    put_text(&s, "objection", info->objection);
    put_bool(&s, "grey_monotonic", inspection->grey_monotonic);
    put_numbers(&s, "grey_range", (const double[]){inspection->darkest_grey, inspection->brightest_grey}, 2,
                "the scene greys that invert from 8 bits");
    put_number(&s, "invertible", inspection->shares[RC_PIXEL_MEASURED],
               "share of the unclipped 8-bit colours");
    put_number(&s, "flat", inspection->shares[RC_PIXEL_FLAT], NULL);
    put_number(&s, "unreachable", inspection->shares[RC_PIXEL_UNREACHABLE], NULL);
    put_number(&s, "round_trip", inspection->round_trip_codes,
               "worst error of the invertible ones, in codes");
    end(&s);
}

rc_status rc_lut_greys_write(const rc_sink *sink, const rc_grade *grade, const double *greys, size_t count,
                             double exposure, rc_error *err)
{
    static const rc_column columns[] = {
        {"grey", RC_COLUMN_NUMBER, .decimals = 3},
        {"srgb", RC_COLUMN_NUMBER, .decimals = 1, .parts = "rgb"},
        {"display_luminance", RC_COLUMN_NUMBER, .decimals = 4},
    };
    rc_rows *rows = NULL;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t i = 0; i < count; i++) {
        const double exposed = greys[i] * exposure;
        const rc_grade_steps steps = rc_grade_trace(grade, (rc_linear_rgb){exposed, exposed, exposed});
        rc_rows_add(rows, (const rc_value[]){
                              {.numbers = {greys[i]}},
                              {.numbers = {255 * steps.shown.r, 255 * steps.shown.g, 255 * steps.shown.b}},
                              {.numbers = {rc_luminance(steps.display.r, steps.display.g, steps.display.b)}},
                          });
    }
    rc_rows_close(rows);
    return RC_OK;
}

void rc_lut_sample_write(const rc_sink *sink, rc_lut_rgb input, rc_lut_rgb output)
{
    sheet s = begin(sink);
    put_numbers(&s, "input", input.rgb, 3, NULL);
    put_numbers(&s, "rgb", output.rgb, 3, NULL);
    end(&s);
}

void rc_lut_forward_write(const rc_sink *sink, const rc_grade *grade, rc_linear_rgb scene, double exposure)
{
    const rc_linear_rgb exposed = {scene.r * exposure, scene.g * exposure, scene.b * exposure};
    const rc_grade_steps steps = rc_grade_trace(grade, exposed);
    sheet s = begin(sink);
    PUT_RGB(&s, "linear", scene, 1, "scene light");
    PUT_RGB(&s, "exposed", exposed, 1, "times the exposure");
    put_numbers(&s, "lut_input", steps.input.rgb, 3, rc_encoding_names[rc_grade_encodings(grade).in]);
    put_numbers(&s, "lut_output", steps.output.rgb, 3, rc_encoding_names[rc_grade_encodings(grade).out]);
    PUT_RGB(&s, "display", steps.display, 1, "linear, clamped");
    PUT_RGB(&s, "srgb", steps.shown, 255, "0 to 255");
    end(&s);
}

void rc_lut_inverse_write(const rc_sink *sink, const rc_grade *grade, rc_srgb shown, double exposure)
{
    const rc_inverse inverse = rc_linear_from_srgb(grade, shown);
    const rc_grade_steps steps = rc_grade_trace(grade, inverse.scene);
    const rc_display_rgb display = rc_display_from_srgb(shown);
    sheet s = begin(sink);
    PUT_RGB(&s, "srgb", shown, 255, "0 to 255");
    PUT_RGB(&s, "display", display, 1, "linear");
    put_numbers(&s, "lut_output", steps.output.rgb, 3, rc_encoding_names[rc_grade_encodings(grade).out]);
    put_numbers(&s, "lut_input", steps.input.rgb, 3, rc_encoding_names[rc_grade_encodings(grade).in]);
    PUT_RGB(&s, "exposed", inverse.scene, 1, "scene light times the exposure");
    PUT_RGB(&s, "linear", inverse.scene, 1 / exposure,
            inverse.flags ? "the nearest scene light; not a measurement" : "scene light");
    PUT_RGB(&s, "graded_again", steps.shown, 255, "0 to 255");
    put_bool(&s, "clipped", inverse.flags & (RC_INVERSE_CLIPPED_LOW | RC_INVERSE_CLIPPED_HIGH));
    put_bool(&s, "flat", inverse.flags & RC_INVERSE_FLAT);
    put_bool(&s, "unreachable", inverse.flags & RC_INVERSE_UNREACHABLE);
    end(&s);
}

void rc_lut_picture_write(const rc_sink *sink, const rc_grade_picture_params *params,
                          const rc_grade_picture_result *result, bool with_timing)
{
    const double pixels = (double)result->width * result->height;
    sheet s = begin(sink);
    put_text(&s, "output", params->output);
    put_numbers(&s, "size", (const double[]){result->width, result->height}, 2, NULL);
    for (int i = 0; params->from.lut && i < RC_PIXEL_KINDS; i++)
        put_number(&s, rc_pixel_kind_names[i], (double)result->classes[i] / pixels,
                   i ? NULL : "share of the input's pixels");
    if (with_timing) {
        put_number(&s, "transform_ms", result->transform_ms, NULL);
        put_number(&s, "mpx_per_s", pixels / result->transform_ms / 1000, NULL);
    }
    end(&s);
}

void rc_lut_conversion_write(const rc_sink *sink, const rc_lut_convert_params *params,
                             const rc_lut_conversion *result)
{
    sheet s = begin(sink);
    put_text(&s, "output", params->to);
    put_number(&s, "size", result->edge, NULL);
    put_number(&s, "curve_size", result->curve_size, NULL);
    put_bool(&s, "resampled", result->resampled);
    put_number(&s, "worst_error", result->worst_error,
               result->resampled ? "of the output, for inputs from 0 to 1" : NULL);
    end(&s);
}
