#include "capture/plane_file.h"

#include "colour/range.h"
#include "fit/assumptions.h"
#include "formats/image/frame_file.h"

enum { MEMO_BITS = 11 };
static const unsigned BOUNDED = RC_INVERSE_CLIPPED_LOW | RC_INVERSE_CLIPPED_HIGH | RC_INVERSE_FLAT;

/* A bounded colour's range. Dim frames have few colours, so each is worked out about once. */
typedef struct {
    uint32_t key[3];
    bool known;
    float middle[3], slack[3];
} bound;

typedef struct {
    rc_plane *plane;
    rc_frame_signs *signs;
    const rc_plane_source *source;
    float *linear;        /* [window width][3] */
    float *light, *slack; /* the same, summed over the rows of one bin */
    uint8_t *flags;       /* [window width] */
    bound *memo;
    float coarse_below; /* a green under which every colour is taken as a range */
} row_binner;

static const bound *bound_of(const row_binner *binner, const float *linear)
{
    uint32_t key[3];
    memcpy(key, linear, sizeof key);
    bound *slot =
        &binner
             ->memo[(key[0] * 0x9E3779B1U + key[1] * 0x85EBCA77U + key[2] * 0xC2B2AE3DU) >> (32 - MEMO_BITS)];
    if (slot->known && memcmp(slot->key, key, sizeof key) == 0)
        return slot;
    const rc_scene_range range = rc_range_from_scene(binner->source->grade, linear);
    *slot = (bound){{key[0], key[1], key[2]}, .known = true};
    for (int c = 0; c < 3; c++) {
        const float high = isfinite(range.high[c]) ? range.high[c] : (float)RC_CLIPPED_REACH * linear[c];
        slot->middle[c] = (range.low[c] + high) / 2;
        slot->slack[c] = (high - range.low[c]) / 2;
    }
    return slot;
}

static rc_status start(void *context, rc_frame *header, rc_error *err)
{
    const row_binner *binner = context;
    const rc_plane_source *source = binner->source;
    if (header->width != source->width || header->height != source->height)
        return rc_fail(err, RC_ERR_DATA, "its size is %d x %d, but %s is %d x %d", header->width,
                       header->height, source->as_in, source->width, source->height);
    header->window = source->grid.window;
    if (binner->signs)
        *binner->signs = (rc_frame_signs){.lossy = header->lossy};
    return RC_OK;
}

static void count_codes(rc_frame_signs *signs, const rc_frame *row)
{
    enum { ROW_STEP = 4 };
    if (row->type == RC_SAMPLE_LINEAR || row->window.y0 % ROW_STEP != 0)
        return;
    const size_t count = 3 * (size_t)rc_rect_width(row->window);
    const bool wide = row->type == RC_SAMPLE_U16;
    for (size_t i = 0; i < count; i++)
        signs->codes[wide ? ((const uint16_t *)row->samples)[i] / 257 : ((const uint8_t *)row->samples)[i]]++;
}

/* Moves the column sums of the rows in hand into a row of the maps. */
static void bin_columns(float *const maps[3], float *sums, const rc_plane *plane, int y, float scale)
{
    const size_t bin = (size_t)plane->grid.bin, width = (size_t)plane->width;
    for (size_t x = 0, at = (size_t)y * width; x < width; x++, at++) {
        float total[3] = {0};
        for (const float *sum = sums + 3 * bin * x; sum < sums + 3 * bin * (x + 1); sum += 3)
            for (int c = 0; c < 3; c++)
                total[c] += sum[c];
        for (int c = 0; c < 3; c++)
            maps[c][at] = (float)rc_max(scale * total[c], 0); /* OpenEXR may hold anything */
    }
    memset(sums, 0, 3 * bin * width * sizeof *sums);
}

static void add_row(void *context, const rc_frame *row)
{
    const row_binner *binner = context;
    const rc_plane *plane = binner->plane;
    const size_t width = (size_t)rc_rect_width(row->window);
    float *linear = binner->linear, *light = binner->light;
    rc_invert_pixels(linear, binner->flags, binner->source->grade, row->samples, row->type, width);
    if (binner->signs)
        count_codes(binner->signs, row);
    const bound *last = NULL;
    for (size_t x = 0; row->type != RC_SAMPLE_LINEAR && x < width; x++) {
        if (!(binner->flags[x] & BOUNDED) && linear[3 * x + 1] >= binner->coarse_below)
            continue;
        if (!last || memcmp(last->key, (const void *)(linear + 3 * x), sizeof last->key) != 0)
            last = bound_of(binner, linear + 3 * x);
        for (size_t c = 0; c < 3; c++) {
            linear[3 * x + c] = last->middle[c];
            binner->slack[3 * x + c] += last->slack[c];
        }
    }
#pragma omp simd
    for (size_t i = 0; i < 3 * width; i++)
        light[i] += linear[i];
    const int bin = plane->grid.bin, rows = row->window.y1 - plane->grid.window.y0;
    if (rows % bin != 0)
        return;
    const float scale = (float)binner->source->scale / (float)(bin * bin);
    bin_columns(plane->light, light, plane, rows / bin - 1, scale);
    bin_columns(plane->slack, binner->slack, plane, rows / bin - 1, scale);
}

static rc_status add_decoded(row_binner *binner, rc_error *err)
{
    rc_frame row = *binner->source->decoded;
    RC_TRY(start(binner, &row, err));
    const rc_rect window = row.window;
    for (int y = window.y0; y < window.y1; y++) {
        row.window = (rc_rect){window.x0, y, window.x1, y + 1};
        row.samples = rc_frame_at(binner->source->decoded, window.x0, y);
        add_row(binner, &row);
    }
    return RC_OK;
}

/* Some grades give dim light so few codes that each is a range too. */
static float find_coarse_light(const rc_grade *grade)
{
    for (int stop = 0; stop < 9; stop++) {
        const float grey = ldexpf(0.5F, -stop);
        const rc_scene_range range = rc_range_from_scene(grade, (const float[]){grey, grey, grey});
        if (range.high[1] - range.low[1] > RC_MATERIAL_SD * grey + 3 * RC_DARK_NOISE)
            return 1.4F * grey;
    }
    return -INFINITY;
}

static rc_status read_rows(row_binner *binner, rc_arena *scratch, rc_error *err)
{
    const size_t width = (size_t)rc_rect_width(binner->source->grid.window);
    RC_ALLOC(binner->linear, scratch, 3 * width, err);
    RC_ALLOC(binner->light, scratch, 3 * width, err);
    RC_ALLOC(binner->slack, scratch, 3 * width, err);
    RC_ALLOC(binner->flags, scratch, width, err);
    binner->coarse_below = find_coarse_light(binner->source->grade);
    RC_ALLOC(binner->memo, scratch, 1 << MEMO_BITS, err);
    return binner->source->decoded
               ? add_decoded(binner, err)
               : rc_frame_stream(binner->source->path, &(rc_frame_visitor){start, add_row, .context = binner},
                                 err);
}

rc_status rc_plane_read(rc_plane *out, rc_frame_signs *signs, rc_arena *arena, const rc_plane_source *source,
                        rc_error *err)
{
    RC_TRY(rc_plane_create(out, arena, source->grid, err));
    rc_arena scratch = {0};
    const rc_status status = read_rows(&(row_binner){out, signs, .source = source}, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}
