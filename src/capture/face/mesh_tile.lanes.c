#include "capture/face/mesh_tile.h"

#include "capture/face/shading.h"
#include "render/pipeline/tile.h"

/* The face's point under each lane of the block at (x, y), and the lanes that have one. */
RC_LANES_INLINE unsigned points_of(rc_int_lanes *points, const rc_face *face, const rc_surface *surface,
                                   int x, int y)
{
    const rc_int_lanes columns = x + rc_block_columns(), rows = y + rc_block_rows();
    const rc_int_lanes inside =
        surface->covered & (columns < face->camera.width) & (rows < face->camera.height);
    *points = (rows * face->camera.width + columns) & inside;
    return rc_lanes_bits(inside);
}

RC_LANES_INLINE void add_lane(float *const maps[3], int point, const rc_lanes3 *values, int lane)
{
    maps[0][point] += values->x[lane];
    maps[1][point] += values->y[lane];
    maps[2][point] += values->z[lane];
}

void RC_LANES_NAME(rc_draw_face_tile)(const rc_face *face, float *roughness, const rc_stage *stage, int tile)
{
    rc_tile_samples seen;
    rc_tile_rasterize(&seen, stage, tile, RC_MAX_SAMPLES);
    const rc_rect window = seen.rasters[0].window;
    for (int sample = 0; sample < RC_MAX_SAMPLES; sample++)
        for (int y = window.y0; y < window.y1; y += RC_BLOCK_ROWS)
            for (int x = window.x0; x < window.x1; x += RC_STRIP) {
                rc_surface surface;
                rc_int_lanes points;
                if (!rc_tile_surface(&surface, &seen, stage, sample, x, y))
                    continue;
                const rc_lanes3 albedo = stage->mesh->colours
                                             ? rc_lanes3_times(surface.albedo, rc_surface_colour(&surface))
                                             : surface.albedo;
                for (unsigned left = points_of(&points, face, &surface, x, y); left; left &= left - 1) {
                    const int lane = __builtin_ctz(left), point = points[lane];
                    add_lane(face->position_m, point, &surface.position_m, lane);
                    add_lane(face->normal, point, &surface.normal, lane);
                    add_lane(face->albedo, point, &albedo, lane);
                    roughness[point] += surface.roughness[lane];
                    face->present[point]++;
                }
            }
}

void RC_LANES_NAME(rc_trace_face_tile)(const rc_correction *out, const rc_face *face,
                                       const rc_face_lighting *lighting, const rc_stage *stage, int tile)
{
    rc_face_lamp lamps[RC_MAX_LIGHTS];
    rc_light_set casters = 0;
    for (size_t l = 0; l < lighting->lighting.light_count; l++)
        casters |= out->lights[l] ? rc_light_bit(l) : 0;
    const size_t count = rc_face_lamps(lamps, face, lighting, casters);
    rc_tile_samples seen;
    rc_tile_rasterize(&seen, stage, tile, 1);
    const rc_rect window = seen.rasters[0].window;
    for (int y = window.y0; y < window.y1; y += RC_BLOCK_ROWS)
        for (int x = window.x0; x < window.x1; x += RC_STRIP) {
            rc_surface surface;
            rc_int_lanes points;
            if (!rc_tile_surface(&surface, &seen, stage, 0, x, y))
                continue;
            const unsigned shown = points_of(&points, face, &surface, x, y),
                           wanted = shown & rc_lanes_bits(rc_lanes_gather(face->middle, points) > 0);
            for (rc_face_lamp *lamp = lamps; wanted && lamp < lamps + count; lamp++) {
                rc_arrival arrival;
                if (!rc_lamp_arrives(&arrival, &lamp->lamp, &surface.position_m, &surface.normal,
                                     rc_lanes_from_bits(wanted)))
                    continue;
                const unsigned lit = rc_lanes_bits(arrival.amount > 0);
                rc_lanes reaching;
                lamp->lamp.source_size = 0;
                RC_LANES_NAME(rc_trace_lamp)
                (&reaching, stage->shadow_tracer, &lamp->lamp, &surface, lit, RC_WEIGH_EVENLY);
                reaching -=
                    rc_lamp_clear_of(lamp, rc_lanes_gather(lamp->horizon.maps[0], points),
                                     rc_lanes_gather(lamp->horizon.maps[1], points), arrival.to_light);
                for (unsigned left = lit; left; left &= left - 1)
                    out->lights[lamp->lamp.index][points[__builtin_ctz(left)]] =
                        reaching[__builtin_ctz(left)];
            }
        }
}
