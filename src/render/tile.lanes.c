/* One tile from triangles to pixels: each sample is rasterized and shaded, and they are averaged in linear
 * light. */
#include "render/shade.h"

/* The rotated grid of four-sample antialiasing, in eighths of a pixel. */
static const int SAMPLE_EIGHTHS[RC_MAX_SAMPLES][2] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};

typedef struct {
    _Alignas(64) float nearness[RC_TILE * RC_TILE];
    int32_t triangles[RC_MAX_SAMPLES][RC_TILE * RC_TILE];
    rc_raster rasters[RC_MAX_SAMPLES];
} visible;

static void find_visible(visible *seen, const rc_stage *stage, int tile)
{
    const int samples = stage->params->samples;
    for (int s = 0; s < samples; s++) {
        seen->rasters[s] = (rc_raster){
            .window = rc_bins_window(&stage->bins, tile),
            .sample_x = (samples == 1 ? 4 : SAMPLE_EIGHTHS[s][0]) * RC_SUBPIXELS / 8,
            .sample_y = (samples == 1 ? 4 : SAMPLE_EIGHTHS[s][1]) * RC_SUBPIXELS / 8,
            .nearness = seen->nearness,
            .triangles = seen->triangles[s],
        };
        RC_LANES_NAME(rc_rasterize)(&seen->rasters[s], &stage->projection, rc_bins_list(&stage->bins, tile));
    }
}

/* False when the block shows nothing. */
static bool shade_block(rc_block_light *sum, const rc_stage *stage, const visible *seen, int x, int y)
{
    bool shown = false;
    sum->all = (rc_lanes3){0};
    sum->coverage = (rc_lanes){0};
    sum->soloed = 0;
    for (int s = 0; s < stage->params->samples; s++) {
        const rc_raster *raster = &seen->rasters[s];
        const rc_hits hits = {
            .triangles = rc_ints_load(raster->triangles + rc_raster_index(raster, x, y)),
            .x = rc_lanes_from_ints(x + rc_block_columns()) + (float)raster->sample_x / RC_SUBPIXELS,
            .y = rc_lanes_from_ints(y + rc_block_rows()) + (float)raster->sample_y / RC_SUBPIXELS,
            .samples_per_pixel = stage->params->samples,
        };
        if (!rc_lanes_bits(hits.triangles != RC_NO_TRIANGLE))
            continue;
        rc_surface surface;
        RC_LANES_NAME(rc_surface_resolve)(&surface, stage->mesh, &stage->projection.camera, &hits);
        RC_LANES_NAME(rc_shade)(sum, stage, &surface);
        sum->coverage += rc_lanes_where(surface.covered, rc_lanes_all(1));
        shown = true;
    }
    return shown;
}

/* Writes the part of a block that lies in the image, whose top left is at (x, y). */
RC_LANES_INLINE void put_block(const rc_image *image, int x, int y, const rc_lanes *channels, int count,
                               float scale)
{
    float values[3][RC_LANE_COUNT], pixels[RC_LANE_COUNT * 3];
    for (int c = 0; c < count; c++)
        rc_lanes_store(values[c], channels[c] * scale);
#pragma omp simd
    for (int i = 0; i < RC_LANE_COUNT; i++) {
        pixels[count * i] = values[0][i];
        if (count == 3) {
            pixels[3 * i + 1] = values[1][i];
            pixels[3 * i + 2] = values[2][i];
        }
    }
    const int columns = image->width - x;
    for (int row = 0; row < rc_min_int(RC_BLOCK_ROWS, image->height - y); row++) {
        const float *from = pixels + row * RC_STRIP * count;
        if (columns >= RC_STRIP)
            memcpy(rc_image_at(image, x, y + row), from, sizeof(float) * RC_STRIP * (size_t)count);
        else
            memcpy(rc_image_at(image, x, y + row), from, sizeof(float) * (size_t)(columns * count));
    }
}

static void put_colours(const rc_image *image, int x, int y, const rc_lanes3 *colours, float scale)
{
    if (image->values)
        put_block(image, x, y, (const rc_lanes[]){colours->x, colours->y, colours->z}, 3, scale);
}

void RC_LANES_NAME(rc_draw_tile)(rc_rendering *out, const rc_stage *stage, int tile)
{
    visible seen;
    find_visible(&seen, stage, tile);
    const rc_camera *camera = &stage->projection.camera;
    const rc_rect window =
        rc_rect_overlap(seen.rasters[0].window, (rc_rect){0, 0, camera->width, camera->height});
    const float per_sample = 1 / (float)stage->params->samples,
                scale = (float)stage->lighting->exposure * per_sample;
    float ungraded[RC_BLOCK_ROWS * RC_TILE * 3];
    const rc_image band = {RC_TILE, RC_BLOCK_ROWS, 3, out->graded.samples ? ungraded : NULL};
    rc_block_light sum;
    for (int y = window.y0; y < window.y1; y += RC_BLOCK_ROWS) {
        int first = window.x1, end = window.x0;
        for (int x = window.x0; x < window.x1; x += RC_STRIP) {
            const bool shown = shade_block(&sum, stage, &seen, x, y);
            put_colours(&band, x - window.x0, 0, &sum.all, scale);
            if (!shown)
                continue;
            first = rc_min_int(first, x);
            end = rc_min_int(x + RC_STRIP, window.x1);
            put_colours(&out->linear, x, y, &sum.all, scale);
            for (rc_light_set left = sum.soloed; left; left &= left - 1)
                put_colours(&out->solos[__builtin_ctzll(left)], x, y, &sum.solos[__builtin_ctzll(left)],
                            scale);
            if (out->coverage.values)
                put_block(&out->coverage, x, y, &sum.coverage, 1, per_sample);
        }
        for (int row = 0; band.values && first < end && row < rc_min_int(RC_BLOCK_ROWS, window.y1 - y); row++)
            rc_grade_pixels(rc_frame_at(&out->graded, first, y + row), stage->params->grade,
                            rc_image_at(&band, first - window.x0, row), (size_t)(end - first), 1);
    }
}
