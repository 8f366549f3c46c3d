#include "measure/sample.h"

enum { RUN = 1024 }; /* pixels at a time: the buffers stay in cache, and 16-bit sums fit 32 bits */

static void add_u8(rc_sample_sums *sums, const uint8_t *samples, size_t count)
{
    /* Sixteen pixels side by side, so that the compiler can add them as vectors. */
    uint16_t columns[48] = {0};
    size_t i = 0;
    for (; i + 48 <= 3 * count; i += 48)
#pragma omp simd
        for (size_t k = 0; k < 48; k++)
            columns[k] = (uint16_t)(columns[k] + samples[i + k]);
    uint32_t total[3] = {0};
    for (size_t k = 0; i && k < 48; k += 3)
        for (size_t c = 0; c < 3; c++)
            total[c] += columns[k + c];
    for (; i < 3 * count; i += 3)
        for (size_t c = 0; c < 3; c++)
            total[c] += samples[i + c];
    for (size_t c = 0; c < 3; c++)
        sums->srgb[c] += 257.0 * total[c];
    sums->shown += count;
}

static void add_u16(rc_sample_sums *sums, const uint16_t *samples, size_t count)
{
    uint32_t total[3] = {0};
    for (size_t i = 0; i < 3 * count; i += 3)
        for (size_t c = 0; c < 3; c++)
            total[c] += samples[i + c];
    for (size_t c = 0; c < 3; c++)
        sums->srgb[c] += total[c];
    sums->shown += count;
}

static void add_linear(rc_sample_sums *sums, const float *linear, size_t count)
{
    double r = 0, g = 0, b = 0, rr = 0, gg = 0, bb = 0;
    for (const float *end = linear + 3 * count; linear < end; linear += 3) {
        r += linear[0];
        g += linear[1];
        b += linear[2];
        rr += (double)linear[0] * linear[0];
        gg += (double)linear[1] * linear[1];
        bb += (double)linear[2] * linear[2];
    }
    for (size_t c = 0; c < 3; c++) {
        sums->linear[c] += (const double[]){r, g, b}[c];
        sums->squares[c] += (const double[]){rr, gg, bb}[c];
    }
    sums->inverted += count;
}

static void add_scene_run(rc_sample_sums *sums, const float *linear, size_t count, const rc_grade *grade)
{
    add_linear(sums, linear, count);
    if (grade) {
        uint8_t shown[3 * RUN];
        rc_grade_pixels(shown, grade, linear, count, 1);
        add_u8(sums, shown, count);
    }
}

static void add_display_run(rc_sample_sums *sums, const void *samples, rc_sample_type type, size_t count,
                            const rc_grade *grade)
{
    if (type == RC_SAMPLE_U8)
        add_u8(sums, samples, count);
    else
        add_u16(sums, samples, count);
    if (grade) {
        float linear[3 * RUN];
        uint8_t flags[RUN];
        rc_invert_pixels(linear, flags, grade, samples, type, count);
        add_linear(sums, linear, count);
        for (size_t i = 0; i < count; i++)
            sums->flagged += flags[i] != 0;
    }
}

void rc_sample_add(rc_sample_sums *sums, const rc_frame *frame, rc_rect rect, const rc_grade *grade)
{
    rect = rc_rect_overlap(rect, frame->window);
    for (int y = rect.y0; y < rect.y1; y++)
        for (int x = rect.x0; x < rect.x1; x += RUN) {
            const size_t count = (size_t)rc_min_int(rect.x1 - x, RUN);
            if (frame->type == RC_SAMPLE_LINEAR)
                add_scene_run(sums, rc_frame_at(frame, x, y), count, grade);
            else
                add_display_run(sums, rc_frame_at(frame, x, y), frame->type, count, grade);
            sums->pixels += count;
        }
}

rc_sample rc_sample_from_sums(const rc_sample_sums *sums)
{
    /* `srgb` holds whole 16-bit codes, so that it is exact in whatever order the pixels came. */
    const double full_scale = sums->shown ? 65535.0 * (double)sums->shown : NAN;
    const double inverted = sums->inverted ? (double)sums->inverted : NAN;
    double mean[3], spread[3];
    for (int c = 0; c < 3; c++) {
        mean[c] = sums->linear[c] / inverted;
        spread[c] = sqrt(rc_max(0, sums->squares[c] / inverted - mean[c] * mean[c]));
    }
    return (rc_sample){
        .pixels = sums->pixels,
        .srgb = {sums->srgb[0] / full_scale, sums->srgb[1] / full_scale, sums->srgb[2] / full_scale},
        .linear = {mean[0], mean[1], mean[2]},
        .spread = {spread[0], spread[1], spread[2]},
        .clipped = (double)sums->flagged / inverted,
    };
}

rc_sample rc_sample_rect(const rc_frame *frame, rc_rect rect, const rc_grade *grade)
{
    rc_sample_sums sums = {0};
    rc_sample_add(&sums, frame, rect, grade);
    return rc_sample_from_sums(&sums);
}
