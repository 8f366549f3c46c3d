/* One tile from triangles to pixels: each sample is rasterized and shaded, and they are averaged in linear
 * light. */
#include "render/pipeline/shade.h"

#include "render/pipeline/tile.h"

/* False when the block shows nothing. */
static bool shade_block(rc_block_light *sum, const rc_stage *stage, const rc_tile_samples *seen, int x, int y)
{
    bool shown = false;
    sum->all = (rc_lanes3){0};
    sum->coverage = (rc_lanes){0};
    sum->soloed = 0;
    for (int s = 0; s < stage->params->samples; s++) {
        rc_surface surface;
        if (!rc_tile_surface(&surface, seen, stage, s, x, y))
            continue;
        if (stage->lighting->environment.prelit)
            RC_LANES_NAME(rc_shade_prelit)(sum, stage, &surface);
        else
            RC_LANES_NAME(rc_shade)(sum, stage, &surface);
        sum->coverage += rc_lanes_where(surface.covered, rc_lanes_all(1));
        shown = true;
    }
    sum->all = rc_lanes3_step(sum->all, rc_lanes3_from_rgb(stage->lighting->environment.backdrop),
                              (float)stage->params->samples - sum->coverage);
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
    rc_tile_samples seen;
    rc_tile_rasterize(&seen, stage, tile, stage->params->samples);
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
