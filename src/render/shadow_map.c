#include "render/shadow_map.h"

#include <rigcal/base/parallel.h>

static const double STUDIO_COVER_M = 0.45, STUDIO_NORMAL_BIAS_M = 0.0015, STUDIO_PENUMBRA_M = 0.003;

rc_shadow_map rc_shadow_map_around(const rc_light *light, rc_vec3 focus_m, int size, rc_triangle_list casters)
{
    const rc_vec3 to_focus = rc_vec3_sub(focus_m, light->position_m);
    const double distance = rc_vec3_length(to_focus), texels_per_m = size / (2 * STUDIO_COVER_M);
    /* A light inside the covered sphere gets a field of 127 degrees. */
    const double focal_px = rc_max(distance * texels_per_m, size / 4.0);
    rc_shadow_map map = {
        .camera = rc_camera_along(light->position_m, distance > 0 ? rc_vec3_unit(to_focus) : light->axis,
                                  focal_px, size),
        .casters = casters,
        .normal_bias_m = (float)STUDIO_NORMAL_BIAS_M,
        .filter_texels = (float)(STUDIO_PENUMBRA_M / 2 * texels_per_m),
    };
    map.camera.near_m = 0.02;
    map.camera.far_m = INFINITY;
    return map;
}

/* The texels that the receivers' filters can touch. */
static rc_rect window_for(const rc_shadow_map *map, const rc_projection *projection, const bool *receivers)
{
    const rc_rect whole = {0, 0, map->camera.width, map->camera.height};
    rc_rect box = {1 << 30, 1 << 30, -(1 << 30), -(1 << 30)};
    float nearest = 0;
    for (size_t i = 0; i < projection->mesh->vertex_count; i++) {
        const rc_screen_vertex v = projection->vertices[i];
        if (!receivers[i])
            continue;
        if (v.flags & RC_NEEDS_CLIPPING)
            return whole;
        box = (rc_rect){rc_min_int(box.x0, v.x), rc_min_int(box.y0, v.y), rc_max_int(box.x1, v.x),
                        rc_max_int(box.y1, v.y)};
        nearest = v.nearness > nearest ? v.nearness : nearest;
    }
    const double bias_texels =
        map->normal_bias_m * map->camera.focal_px * (map->camera.parallel ? 1 : nearest);
    const int margin = (int)rc_min(2 * bias_texels + map->filter_texels, whole.x1) + 2 * RC_STRIP;
    box = rc_rect_overlap(whole, (rc_rect){(box.x0 / RC_SUBPIXELS - margin) & -RC_STRIP,
                                           (box.y0 / RC_SUBPIXELS - margin) & -RC_STRIP,
                                           (box.x1 / RC_SUBPIXELS + margin) & -RC_STRIP,
                                           (box.y1 / RC_SUBPIXELS + margin) & -RC_STRIP});
    return rc_rect_is_empty(box) ? (rc_rect){0} : box;
}

typedef struct {
    rc_shadow_map *maps;
    rc_arena *arena;
    const rc_mesh *mesh;
    const bool *receivers;
} drawing;

static rc_status draw(rc_shadow_map *map, const drawing *work, rc_arena *scratch, rc_error *err)
{
    rc_projection projection;
    RC_TRY(rc_project(&projection, scratch, work->mesh, &map->camera, err));
    projection.both_sides = true;
    map->raster = (rc_raster){.window = window_for(map, &projection, work->receivers),
                              .sample_x = RC_SUBPIXELS / 2,
                              .sample_y = RC_SUBPIXELS / 2};
    RC_ALLOC(map->raster.nearness, work->arena, rc_raster_size(&map->raster), err);
    RC_LANES_PICK(rc_rasterize)(&map->raster, &projection, map->casters);
    return RC_OK;
}

static rc_status draw_task(void *context, size_t index, rc_error *err)
{
    const drawing *work = context;
    rc_arena scratch = {0};
    const rc_status status = draw(&work->maps[index], work, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}

rc_status rc_shadow_maps_draw(rc_shadow_map *maps, size_t count, rc_arena *arena, const rc_mesh *mesh,
                              const bool *receivers, rc_error *err)
{
    return rc_parallel_for(count, draw_task, &(drawing){maps, arena, mesh, receivers}, err);
}
