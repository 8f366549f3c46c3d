/* The surfaces that one tile of the picture shows. */
#pragma once

#include "render/pipeline/stage.h"

typedef struct {
    _Alignas(64) float nearness[RC_TILE * RC_TILE];
    int32_t triangles[RC_MAX_SAMPLES][RC_TILE * RC_TILE];
    rc_raster rasters[RC_MAX_SAMPLES];
    int count;
} rc_tile_samples;

RC_LANES_INLINE void rc_tile_rasterize(rc_tile_samples *out, const rc_stage *stage, int tile, int samples)
{
    /* The rotated grid of four-sample antialiasing, in eighths of a pixel. */
    static const int eighths[RC_MAX_SAMPLES][2] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};
    out->count = samples;
    for (int s = 0; s < samples; s++) {
        out->rasters[s] = (rc_raster){
            .window = rc_bins_window(&stage->bins, tile),
            .sample_x = (samples == 1 ? 4 : eighths[s][0]) * RC_SUBPIXELS / 8,
            .sample_y = (samples == 1 ? 4 : eighths[s][1]) * RC_SUBPIXELS / 8,
            .nearness = out->nearness,
            .triangles = out->triangles[s],
        };
        RC_LANES_NAME(rc_rasterize)(&out->rasters[s], &stage->projection, rc_bins_list(&stage->bins, tile));
    }
}

/* One sample of each pixel of the block at (x, y). False, with *out unset, when the block shows nothing. */
RC_LANES_INLINE bool rc_tile_surface(rc_surface *out, const rc_tile_samples *tile, const rc_stage *stage,
                                     int sample, int x, int y)
{
    const rc_raster *raster = &tile->rasters[sample];
    const rc_hits hits = {
        .triangles = rc_ints_load(raster->triangles + rc_raster_index(raster, x, y)),
        .x = rc_lanes_from_ints(x + rc_block_columns()) + (float)raster->sample_x / RC_SUBPIXELS,
        .y = rc_lanes_from_ints(y + rc_block_rows()) + (float)raster->sample_y / RC_SUBPIXELS,
        .samples_per_pixel = tile->count,
    };
    if (!rc_lanes_bits(hits.triangles != RC_NO_TRIANGLE))
        return false;
    RC_LANES_NAME(rc_surface_resolve)(out, stage->mesh, &stage->projection.camera, &hits);
    return true;
}
