#include "commands/lut/grade_picture.h"

#include "base/parallel.h"
#include "base/text.h"
#include "colour/grade_lanes.h"
#include "formats/image/frame_file.h"
#include "formats/lut/grade_file.h"
#include "formats/lut/lut_file.h"
#include "os/clock.h"
#include <stdlib.h>
#include <string.h>

/* Pixels at a time: their scene light stays in the cache, and they bring the inverse enough new colours. */
enum { SPAN = 16384 };

typedef struct {
    const rc_grade_picture_params *params;
    rc_grade_picture_result *result;
    rc_grade *from, *to;
    rc_frame input, output, flag_picture;
    uint8_t *flags; /* for each pixel, where there is a `from` */
    float *decoded; /* scene light by sample value, where there is none */
} job;

static size_t pixel_count(const job *j)
{
    return (size_t)j->input.width * (size_t)j->input.height;
}

static rc_status open_grade(rc_grade **grade, job *j, const rc_picture_side *side, rc_error *err)
{
    if (!side->lut)
        return RC_OK;
    rc_lut lut;
    RC_TRY(rc_lut_load(&lut, NULL, side->lut, err));
    const double start_ms = rc_clock_ms();
    RC_TRY(rc_grade_from_lut(grade, &lut, side->lut, side->encodings, err));
    j->result->transform_ms += rc_clock_ms() - start_ms;
    return RC_OK;
}

static rc_status choose_output_type(rc_sample_type *type, const rc_grade_picture_params *params,
                                    rc_error *err)
{
    const bool is_png = rc_text_ends_with(params->output, ".png");
    *type = params->to.lut ? RC_SAMPLE_U8 : is_png ? RC_SAMPLE_U16 : RC_SAMPLE_LINEAR;
    if (params->to.lut && !is_png)
        return rc_fail(err, RC_ERR_USAGE, "%s: a graded picture is written as PNG; name it .png",
                       params->output);
    if (!is_png && !rc_text_ends_with(params->output, ".exr"))
        return rc_fail(err, RC_ERR_USAGE, "%s: name the output .exr, or .png", params->output);
    if (params->flags_output && !rc_text_ends_with(params->flags_output, ".png"))
        return rc_fail(err, RC_ERR_USAGE, "%s: the flags are written as PNG; name the file .png",
                       params->flags_output);
    if (params->flags_output && strcmp(params->flags_output, params->output) == 0)
        return rc_fail(err, RC_ERR_USAGE, "%s: named for both the picture and its flags", params->output);
    return RC_OK;
}

static rc_status prepare_decoding(job *j, rc_error *err)
{
    const size_t top = j->input.type == RC_SAMPLE_U8 ? UINT8_MAX : UINT16_MAX;
    j->decoded = malloc((top + 1) * sizeof *j->decoded);
    if (!j->decoded)
        return rc_fail_memory(err);
    for (size_t i = 0; i <= top; i++)
        j->decoded[i] = (float)rc_srgb_decode((double)i / (double)top);
    return RC_OK;
}

/* The results' pages are touched here, so that the time of the transform is not that of the allocator. */
static rc_status prepare(job *j, rc_error *err)
{
    const rc_grade_picture_params *params = j->params;
    rc_sample_type type = RC_SAMPLE_U8;
    RC_TRY(choose_output_type(&type, params, err));
    RC_TRY(open_grade(&j->from, j, &params->from, err));
    RC_TRY(open_grade(&j->to, j, &params->to, err));
    RC_TRY(rc_frame_load(&j->input, params->input, NULL, err));
    if (j->from && j->input.type == RC_SAMPLE_LINEAR)
        return rc_fail(err, RC_ERR_DATA, "%s: OpenEXR holds scene light already; `lut apply` grades it",
                       params->input);
    RC_TRY(rc_frame_create(&j->output, j->input.width, j->input.height, type, err));
    memset(j->output.samples, 0, pixel_count(j) * 3 * rc_sample_size(type));
    if (!j->from)
        return j->input.type == RC_SAMPLE_LINEAR ? RC_OK : prepare_decoding(j, err);
    j->flags = malloc(pixel_count(j));
    if (!j->flags)
        return rc_fail_memory(err);
    memset(j->flags, RC_INVERSE_UNREACHABLE, pixel_count(j));
    return RC_OK;
}

/* Returns the span's scene light: in `room`, or where it is in the input. */
static float *read_span(float *room, const job *j, size_t first, size_t count)
{
    void *samples = (char *)j->input.samples + first * 3 * rc_sample_size(j->input.type);
    if (j->input.type == RC_SAMPLE_LINEAR)
        return samples;
    if (j->from)
        rc_invert_pixels(room, j->flags + first, j->from, samples, j->input.type, count);
    else
        for (size_t i = 0; i < 3 * count; i++)
            room[i] = j->decoded[j->input.type == RC_SAMPLE_U8 ? ((uint8_t *)samples)[i]
                                                               : ((uint16_t *)samples)[i]];
    return room;
}

/* Returns how many pixels were too bright. */
static size_t encode_span(uint16_t *samples, const float *light, size_t count, float scale)
{
    size_t above_white = 0;
    for (size_t i = 0; i < count; i++, light += 3, samples += 3) {
        const rc_lanes scene = scale * (rc_lanes){light[0], light[1], light[2]};
        const rc_lanes encoded = rc_lanes_encode(RC_ENCODING_SRGB, rc_lanes_clamp(scene, 0, 1));
        const rc_int_lanes nearest = rc_ints_from_lanes(UINT16_MAX * encoded + 0.5F);
        above_white += rc_lanes_any(scene > 1);
        for (int c = 0; c < 3; c++)
            samples[c] = (uint16_t)nearest[c];
    }
    return above_white;
}

static size_t transform_span(const job *j, size_t first, size_t count)
{
    const float scale = (float)(j->params->to.exposure / j->params->from.exposure);
    void *result = (char *)j->output.samples + first * 3 * rc_sample_size(j->output.type);
    float room[3 * SPAN];
    float *light = read_span(j->output.type == RC_SAMPLE_LINEAR ? result : room, j, first, count);
    if (j->output.type == RC_SAMPLE_U16)
        return encode_span(result, light, count, scale);
    if (j->to)
        rc_grade_pixels(result, j->to, light, count, scale);
    else if (scale != 1)
        for (size_t i = 0; i < 3 * count; i++)
            light[i] *= scale;
    return 0;
}

static void transform(job *j)
{
    const size_t count = pixel_count(j);
    const double start_ms = rc_clock_ms();
    size_t above_white = 0;
#pragma omp parallel for schedule(dynamic, 2) reduction(+ : above_white)
    for (size_t first = 0; first < count; first += SPAN)
        above_white += transform_span(j, first, count - first < SPAN ? count - first : SPAN);
    j->result->transform_ms += rc_clock_ms() - start_ms;
    j->result->above_white = above_white;
}

static rc_status tally_flags(job *j, rc_error *err)
{
    static const uint8_t colours[RC_PIXEL_KINDS][3] = {[RC_PIXEL_CLIPPED] = {255, 0, 0},
                                                       [RC_PIXEL_UNREACHABLE] = {0, 0, 255},
                                                       [RC_PIXEL_FLAT] = {0, 255, 0}};
    if (j->params->flags_output)
        RC_TRY(rc_frame_create(&j->flag_picture, j->input.width, j->input.height, RC_SAMPLE_U8, err));
    uint8_t *picture = j->flag_picture.samples;
    for (size_t i = 0; i < pixel_count(j); i++) {
        const rc_pixel_kind class = rc_pixel_kind_from_flags(j->flags[i]);
        j->result->classes[class]++;
        if (picture)
            memcpy(picture + 3 * i, colours[class], 3);
    }
    return RC_OK;
}

static rc_status write_picture(rc_output *output, const char *path, const rc_frame *frame, rc_error *err)
{
    RC_TRY(rc_output_open(output, path, err));
    return rc_frame_write(output, frame, err);
}

static rc_status run(job *j, rc_error *err)
{
    RC_TRY(prepare(j, err));
    j->result->width = j->input.width;
    j->result->height = j->input.height;
    transform(j);
    if (j->flags)
        RC_TRY(tally_flags(j, err));
    rc_output outputs[2] = {0};
    rc_status status = write_picture(&outputs[0], j->params->output, &j->output, err);
    if (status == RC_OK && j->flag_picture.samples)
        status = write_picture(&outputs[1], j->params->flags_output, &j->flag_picture, err);
    return rc_output_close(outputs, RC_COUNT(outputs), status, err);
}

rc_status rc_grade_picture(rc_grade_picture_result *out, const rc_grade_picture_params *params, rc_error *err)
{
    *out = (rc_grade_picture_result){0};
    job j = {.params = params, .result = out};
    const rc_status status = run(&j, err);
    rc_grade_free(j.from);
    rc_grade_free(j.to);
    rc_frame_free(&j.input);
    rc_frame_free(&j.output);
    rc_frame_free(&j.flag_picture);
    free(j.flags);
    free(j.decoded);
    return status;
}
