#include "render/passes/visibility_tile.h"

#include "render/pipeline/tile.h"

size_t RC_LANES_NAME(rc_sum_visibility)(double *sums, const rc_stage *stage, int tile, rc_rect box)
{
    size_t pixels = 0;
    rc_tile_samples seen;
    rc_tile_rasterize(&seen, stage, tile, 1);
    box = rc_rect_overlap(box, seen.rasters[0].window);
    for (int y = box.y0 & -RC_BLOCK_ROWS; y < box.y1; y += RC_BLOCK_ROWS)
        for (int x = box.x0 & -RC_STRIP; x < box.x1; x += RC_STRIP) {
            rc_surface surface;
            if (!rc_tile_surface(&surface, &seen, stage, 0, x, y))
                continue;
            const rc_int_lanes columns = x + rc_block_columns(), rows = y + rc_block_rows();
            const unsigned inside = rc_lanes_bits(surface.covered & (columns >= box.x0) & (columns < box.x1) &
                                                  (rows >= box.y0) & (rows < box.y1));
            pixels += (size_t)__builtin_popcount(inside);
            for (size_t i = 0; inside && i < stage->lamp_count; i++) {
                rc_lanes reaching;
                RC_LANES_NAME(rc_trace_lamp)
                (&reaching, stage->shadow_tracer, &stage->lamps[i], &surface, inside, RC_WEIGH_EVENLY);
                for (unsigned left = inside; left; left &= left - 1)
                    sums[i] += reaching[__builtin_ctz(left)];
            }
        }
    return pixels;
}
