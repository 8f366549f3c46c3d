#include "render/passes/screen.h"

#include "render/pipeline/tile.h"

RC_LANES_INLINE void put_pixels(const rc_screen *screen, const rc_traced_occlusion *traced,
                                const rc_surface *surface, int x, int y)
{
    const rc_camera *camera = screen->camera;
    const rc_lanes3 forward = rc_lanes3_from_vec3(camera->forward);
    const rc_lanes depth_m =
        rc_lanes3_dot(rc_lanes3_sub(surface->position_m, rc_lanes3_from_vec3(camera->eye_m)), forward);
    const rc_lanes3 normal = {rc_lanes3_dot(surface->normal, rc_lanes3_from_vec3(camera->right)),
                              rc_lanes3_dot(surface->normal, rc_lanes3_from_vec3(camera->up)),
                              rc_lanes3_dot(surface->normal, forward)};
    rc_lanes openness = {0};
    if (traced->tracer)
        RC_LANES_NAME(rc_trace_openness)(&openness, traced->tracer, surface, traced->radius_m);
    for (unsigned left = rc_lanes_bits(surface->covered & (depth_m > 0)); left; left &= left - 1) {
        const int lane = __builtin_ctz(left), column = x + lane % RC_STRIP, row = y + lane / RC_STRIP;
        if (column >= camera->width || row >= camera->height)
            continue;
        const size_t index = rc_screen_index(screen, column, row);
        screen->pixels[index] = (rc_screen_pixel){depth_m[lane],
                                                  {normal.x[lane], normal.y[lane], normal.z[lane]},
                                                  (uint32_t)surface->materials[lane]};
        if (traced->tracer)
            traced->openness->values[index] = openness[lane];
    }
}

void RC_LANES_NAME(rc_screen_draw_tile)(const rc_screen *screen, const rc_stage *stage,
                                        const rc_traced_occlusion *traced, int tile)
{
    rc_tile_samples seen;
    rc_tile_rasterize(&seen, stage, tile, 1);
    const rc_rect window = rc_rect_overlap(seen.rasters[0].window, screen->used);
    for (int y = window.y0; y < window.y1; y += RC_BLOCK_ROWS)
        for (int x = window.x0; x < window.x1; x += RC_STRIP) {
            rc_surface surface;
            if (rc_tile_surface(&surface, &seen, stage, 0, x, y))
                put_pixels(screen, traced, &surface, x, y);
        }
}
