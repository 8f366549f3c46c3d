/* Picking each class's pixels. Chromaticity does not change with exposure, and the band of luminance is
 * centred afresh in each frame; a fixed band would shed pixels as the exposure drifted, and so hide the
 * drift. */
#include "measure/classes.h"

#include "base/stats.h"
#include "colour/grade.h"
#include "measure/patch_set.h"
#include "measure/scene_pixels.h"

const int rc_percentiles[RC_PERCENTILE_COUNT] = {5, 25, 50, 75, 95};

enum { LEAST_PIXELS = 64, CENTRING_PASSES = 8, CENTRING_PIXELS = 20000, NO_CLASS = -1 };
static const double most_clipped = 0.25;

static rc_status seed_from_box(rc_linear_rgb *out, rc_arena *arena, const rc_pixel_class *item,
                               const rc_frame *frame, const rc_grade *grade, rc_error *err)
{
    const rc_rect rect = rc_rect_covering(item->seed_box);
    RC_TRY(rc_rect_require_inside(rect, "seed_box", frame->width, frame->height, err));
    rc_scene_pixels pixels;
    RC_TRY(rc_scene_pixels_invert(&pixels, arena, frame, rect, grade, err));
    return rc_scene_pixels_quantile(out, arena, &pixels, 0.5, err);
}

rc_status rc_classes_seed(rc_linear_rgb *seeds, const rc_classes *classes, const rc_frame *frame,
                          const rc_grade *grade, rc_error *err)
{
    rc_arena arena = {0};
    rc_status status = RC_OK;
    for (size_t c = 0; c < classes->count && status == RC_OK; c++) {
        const rc_pixel_class *item = &classes->items[c];
        if (item->seed_from_box)
            status = seed_from_box(&seeds[c], &arena, item, frame, grade, err);
        else
            seeds[c] = rc_linear_from_srgb(grade, item->seed).scene;
        if (status == RC_OK && !(rc_linear_luminance(seeds[c]) > 0))
            status = rc_fail(err, RC_ERR_DATA, "its seed is black");
        if (status != RC_OK)
            rc_error_prefix(err, "class \"%s\"", item->name);
    }
    rc_arena_free(&arena);
    return status;
}

typedef struct {
    const rc_classes *classes;
    rc_scene_pixels pixels;
    uint16_t *within; /* for each pixel, a bit for each class whose polygons hold it */
    signed char *labels;
    struct {
        float chromaticity[3], per_tolerance, per_stop;
        double level; /* log2 of luminance */
    } centres[RC_MAX_CLASSES];
} picking;

static rc_status mark_polygons(picking *pick, rc_arena *arena, rc_error *err)
{
    const rc_rect window = pick->pixels.linear.window;
    bool *inside;
    RC_ALLOC(inside, arena, rc_rect_width(window), err);
    RC_ALLOC(pick->within, arena, pick->pixels.count, err);
    for (size_t c = 0; c < pick->classes->count; c++)
        for (size_t p = 0; p < pick->classes->items[c].polygon_count; p++) {
            const rc_regions area = {.mask = pick->classes->items[c].polygons[p]};
            const rc_rect rect = rc_rect_overlap(rc_rect_covering(rc_polygon_bounds(&area.mask)), window);
            for (int y = rect.y0; y < rect.y1 && rect.x0 < rect.x1; y++) {
                rc_regions_mask_row(inside, &area, y, rect.x0, rect.x1);
                uint16_t *row = pick->within + rc_scene_pixel_index(&pick->pixels, rect.x0, y);
                for (int x = 0; x < rc_rect_width(rect); x++)
                    row[x] |= (uint16_t)(inside[x] << c);
            }
        }
    return RC_OK;
}

/* Also gives the pixel's level, when it has a class. */
static int classify(float *level, const picking *pick, size_t index)
{
    const float *rgb = rc_scene_pixel(&pick->pixels, index), sum = rgb[0] + rgb[1] + rgb[2];
    if (!pick->within[index] || !(sum > 0))
        return NO_CLASS;
    *level = log2f((float)rc_scene_pixel_luminance(&pick->pixels, index));
    int nearest = NO_CLASS;
    float least = INFINITY;
    for (size_t c = 0; c < pick->classes->count; c++) {
        if (!(pick->within[index] >> c & 1))
            continue;
        float colour = 0;
        for (int k = 0; k < 3; k++) {
            const float apart =
                (rgb[k] / sum - pick->centres[c].chromaticity[k]) * pick->centres[c].per_tolerance;
            colour += apart * apart;
        }
        const float light = (*level - (float)pick->centres[c].level) * pick->centres[c].per_stop;
        if (colour <= 1 && fabsf(light) <= 1 && colour + light * light < least) {
            least = colour + light * light;
            nearest = (int)c;
        }
    }
    return nearest;
}

/* Mean shift, on a sample of the pixels. */
static void centre_levels(picking *pick, const rc_linear_rgb *seeds)
{
    for (size_t c = 0; c < pick->classes->count; c++) {
        const rc_linear_rgb seed = seeds[c];
        for (int k = 0; k < 3; k++)
            pick->centres[c].chromaticity[k] =
                (float)((const double[]){seed.r, seed.g, seed.b}[k] / (seed.r + seed.g + seed.b));
        pick->centres[c].per_tolerance = (float)(1 / pick->classes->items[c].tolerance);
        pick->centres[c].per_stop = (float)(1 / pick->classes->items[c].stops);
        pick->centres[c].level = log2(rc_linear_luminance(seed));
    }
    const size_t stride = pick->pixels.count / CENTRING_PIXELS | 1;
    for (int pass = 0; pass < CENTRING_PASSES; pass++) {
        double sums[RC_MAX_CLASSES] = {0}, counts[RC_MAX_CLASSES] = {0};
        for (size_t i = 0; i < pick->pixels.count; i += stride) {
            float level;
            const int c = classify(&level, pick, i);
            if (c != NO_CLASS) {
                sums[c] += level;
                counts[c]++;
            }
        }
        for (size_t c = 0; c < pick->classes->count; c++)
            if (counts[c] > 0)
                pick->centres[c].level = sums[c] / counts[c];
    }
}

/* Sums the class's runs of pixels, as they are shown and as they are in the scene. */
static rc_sample sample_class(const picking *pick, int c, const rc_frame *frame, const rc_grade *grade)
{
    const rc_rect window = pick->pixels.linear.window;
    rc_sample_sums shown = {0}, scene = {0};
    for (int y = window.y0; y < window.y1; y++) {
        const size_t row = rc_scene_pixel_index(&pick->pixels, window.x0, y);
        for (int x = 0, width = rc_rect_width(window); x < width; x++) {
            const int start = x;
            for (; x < width && pick->labels[row + (size_t)x] == c; x++)
                scene.flagged += pick->pixels.flags[row + (size_t)x] != 0;
            if (x == start)
                continue;
            const rc_rect run = {window.x0 + start, y, window.x0 + x, y + 1};
            rc_sample_add(&shown, frame, run, frame->type == RC_SAMPLE_LINEAR ? grade : NULL);
            rc_sample_add(&scene, &pick->pixels.linear, run, NULL);
        }
    }
    rc_sample sample = rc_sample_from_sums(&scene);
    sample.srgb = rc_sample_from_sums(&shown).srgb;
    return sample;
}

/* `values` is room for the class's pixels. */
static void find_percentiles(rc_class_sample *out, double *values, const picking *pick, int c,
                             const rc_grade *grade)
{
    size_t count = 0;
    for (size_t i = 0; i < pick->pixels.count; i++)
        if (pick->labels[i] == c)
            values[count++] = rc_scene_pixel_luminance(&pick->pixels, i);
    for (int p = 0; p < RC_PERCENTILE_COUNT; p++) {
        const double grey = out->percentiles[p] = rc_quantile(values, count, rc_percentiles[p] / 100.0);
        const rc_display_rgb shown = rc_grade_trace(grade, (rc_linear_rgb){grey, grey, grey}).display;
        out->percentile_codes[p] = 255 * rc_srgb_encode(rc_luminance(shown.r, shown.g, shown.b));
    }
}

static rc_status require_usable(const rc_sample *sample, const char *name, rc_error *err)
{
    if (sample->pixels < LEAST_PIXELS)
        return rc_fail(
            err, RC_ERR_DATA,
            "class \"%s\": %zu pixels in its polygon are near its seed, and %d are needed; check the "
            "polygon and the seed, or raise its tolerance",
            name, sample->pixels, LEAST_PIXELS);
    if (sample->clipped > most_clipped)
        return rc_fail(
            err, RC_ERR_DATA,
            "class \"%s\": %.0f %% of its pixels are clipped or outside the grade; is this the frame's LUT?",
            name, 100 * sample->clipped);
    return RC_OK;
}

static rc_status sample_all(rc_class_sample *out, picking *pick, rc_arena *arena, const rc_linear_rgb *seeds,
                            const rc_frame *frame, const rc_grade *grade, bool percentiles, rc_error *err)
{
    RC_TRY(rc_scene_pixels_invert(&pick->pixels, arena, frame, rc_classes_window(pick->classes), grade, err));
    RC_TRY(mark_polygons(pick, arena, err));
    centre_levels(pick, seeds);
    RC_ALLOC(pick->labels, arena, pick->pixels.count, err);
    for (size_t i = 0; i < pick->pixels.count; i++)
        pick->labels[i] = (signed char)classify(&(float){0}, pick, i);
    for (size_t c = 0; c < pick->classes->count; c++) {
        const rc_sample sample = sample_class(pick, (int)c, frame, grade);
        RC_TRY(require_usable(&sample, pick->classes->items[c].name, err));
        out[c] = (rc_class_sample){sample, .luminance = rc_linear_luminance(sample.linear)};
        if (percentiles) {
            double *values;
            RC_ALLOC(values, arena, sample.pixels, err);
            find_percentiles(&out[c], values, pick, (int)c, grade);
        }
    }
    return RC_OK;
}

rc_status rc_classes_sample(rc_class_sample *out, const rc_classes *classes, const rc_linear_rgb *seeds,
                            const rc_frame *frame, const rc_grade *grade, bool percentiles, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status =
        sample_all(out, &(picking){.classes = classes}, &arena, seeds, frame, grade, percentiles, err);
    rc_arena_free(&arena);
    return status;
}
