#include "measure/contrast.h"

#include "base/stats.h"
#include <stdlib.h>
#include <string.h>

const char *const rc_light_class_names[RC_CLASS_COUNT] = {"lit", "band", "shadow"};

static const double lit_from = 0.5, band_from = 0.12;

enum { RUN = 1024 };

/* Kept for each row and added up in order, so that the result does not depend on the threads. */
typedef struct {
    double rgb[RC_CLASS_COUNT][3];
    size_t counts[RC_CLASS_COUNT], pixels, clipped;
} tally;

typedef struct {
    const rc_frame *frame;
    const rc_grade *grade;
    const rc_regions *regions;
    double reference;
    rc_rect area;
    tally *rows;
    float *luminance; /* each row's masked pixels, at the start of the row; infinite where clipped */
} census;

static void tally_run(tally *row, float *luminances, uint8_t *classes, const census *s, const void *samples,
                      size_t count)
{
    float linear[RUN][3];
    uint8_t flags[RUN];
    rc_invert_pixels(linear[0], flags, s->grade, samples, s->frame->type, count);
    const double lit = lit_from * s->reference, band = band_from * s->reference;
    for (size_t i = 0; i < count; i++) {
        const double luminance = rc_luminance(linear[i][0], linear[i][1], linear[i][2]);
        const rc_light_class class = luminance >= lit    ? RC_CLASS_LIT
                                     : luminance >= band ? RC_CLASS_BAND
                                                         : RC_CLASS_SHADOW;
        const bool clipped = flags[i] & RC_INVERSE_CLIPPED_HIGH;
        classes[i] = (uint8_t) class;
        luminances[i] = clipped ? INFINITY : luminance > 0 ? (float)luminance : 0;
        row->clipped += clipped;
        row->counts[class]++;
        for (int c = 0; c < 3; c++)
            row->rgb[class][c] += linear[i][c];
    }
    row->pixels += count;
}

static void tally_row(const census *s, uint8_t *map, int y)
{
    const size_t width = (size_t)rc_rect_width(s->area), index = (size_t)(y - s->area.y0);
    bool inside[RC_MAX_IMAGE_SIDE];
    rc_regions_mask_row(inside, s->regions, y, s->area.x0, s->area.x1);
    uint8_t *classes = map + index * width;
    memset(classes, RC_CLASS_COUNT, width);
    tally row = {0};
    for (size_t x = 0; x < width;) {
        size_t count = 0;
        while (x + count < width && count < RUN && inside[x + count])
            count++;
        if (count)
            tally_run(&row, s->luminance + index * width + row.pixels, classes + x, s,
                      rc_frame_at(s->frame, s->area.x0 + (int)x, y), count);
        x += count ? count : 1;
    }
    s->rows[index] = row;
}

static void sum_classes(rc_contrast *out, const census *s)
{
    tally all = {0};
    for (const tally *row = s->rows; row < s->rows + rc_rect_height(s->area); row++) {
        all.pixels += row->pixels;
        all.clipped += row->clipped;
        for (int class = 0; class < RC_CLASS_COUNT; class ++) {
            all.counts[class] += row->counts[class];
            for (int c = 0; c < 3; c++)
                all.rgb[class][c] += row->rgb[class][c];
        }
    }
    out->pixels = all.pixels;
    out->clipped = (double)all.clipped / (double)all.pixels;
    for (int class = 0; class < RC_CLASS_COUNT; class ++) {
        const double green = all.rgb[class][1] > 0 ? all.rgb[class][1] : NAN;
        out->classes[class].share = (double)all.counts[class] / (double)all.pixels;
        out->classes[class].red_over_green = all.rgb[class][0] / green;
        out->classes[class].blue_over_green = all.rgb[class][2] / green;
    }
}

/* Floats that are not negative sort as their bits do. The top ones make 32 bins a stop. */
enum { BIN_SHIFT = 18, BIN_COUNT = 1 << (31 - BIN_SHIFT) };

static size_t bin_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> BIN_SHIFT;
}

/* Selects among only those values whose bins hold the two ranks. */
static rc_status percentile(double *out, const float *values, size_t count, const uint32_t *bins,
                            double fraction, rc_error *err)
{
    const double rank = fraction * (double)(count - 1);
    size_t first = 0, below = 0;
    while (below + bins[first] <= (size_t)rank)
        below += bins[first++];
    size_t last = first, held = bins[first];
    while (below + held <= (size_t)ceil(rank))
        held += bins[++last];
    *out = NAN;
    if (last == bin_of(INFINITY) || first == 0)
        return RC_OK;
    double *near = malloc(held * sizeof *near);
    if (!near)
        return rc_fail_memory(err);
    for (size_t i = 0, taken = 0; i < count; i++)
        if (bin_of(values[i]) - first <= last - first)
            near[taken++] = values[i];
    *out = rc_quantile(near, held, held > 1 ? (rank - (double)below) / (double)(held - 1) : 0);
    free(near);
    return RC_OK;
}

static rc_status find_percentiles(rc_contrast *out, const census *s, rc_error *err)
{
    const size_t width = (size_t)rc_rect_width(s->area);
    size_t count = 0;
    for (size_t y = 0; y < (size_t)rc_rect_height(s->area); y++) {
        memmove(s->luminance + count, s->luminance + y * width, s->rows[y].pixels * sizeof(float));
        count += s->rows[y].pixels;
    }
    if (count == 0)
        return RC_OK;
    uint32_t bins[BIN_COUNT] = {0};
    for (size_t i = 0; i < count; i++)
        bins[bin_of(s->luminance[i])]++;
    RC_TRY(percentile(&out->p5, s->luminance, count, bins, 0.05, err));
    RC_TRY(percentile(&out->p50, s->luminance, count, bins, 0.5, err));
    return percentile(&out->p95, s->luminance, count, bins, 0.95, err);
}

static rc_status measure(rc_contrast *out, census *s, rc_arena *scratch, rc_error *err)
{
    RC_ALLOC(s->rows, scratch, rc_rect_height(s->area), err);
    RC_ALLOC(s->luminance, scratch, (size_t)rc_rect_width(s->area) * (size_t)rc_rect_height(s->area), err);
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = s->area.y0; y < s->area.y1; y++)
        tally_row(s, out->map, y);
    sum_classes(out, s);
    return find_percentiles(out, s, err);
}

rc_status rc_contrast_measure(rc_contrast *out, rc_arena *arena, const rc_frame *frame, const rc_grade *grade,
                              const rc_regions *regions, double reference_luminance, rc_error *err)
{
    rc_rect area = rc_rect_overlap(rc_rect_covering(rc_polygon_bounds(&regions->mask)), frame->window);
    if (rc_rect_is_empty(area))
        area = (rc_rect){0};
    *out = (rc_contrast){.p5 = NAN, .p50 = NAN, .p95 = NAN, .area = area};
    RC_ALLOC(out->map, arena, (size_t)rc_rect_width(area) * (size_t)rc_rect_height(area), err);
    census s = {
        .frame = frame, .grade = grade, .regions = regions, .reference = reference_luminance, .area = area};
    rc_arena scratch = {0};
    const rc_status status = measure(out, &s, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}
