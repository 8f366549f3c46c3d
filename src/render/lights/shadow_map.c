#include "render/lights/shadow_map.h"

#include "base/parallel.h"
#include "scene/camera.h"

static const double STUDIO_NORMAL_BIAS_M = 0.0015, STUDIO_PENUMBRA_M = 0.003;
const double rc_cascade_depths_m[RC_CASCADES] = {12, 50};

static rc_camera parallel_camera(const rc_light *light, const rc_shadow_cover *cover)
{
    rc_camera camera =
        rc_camera_along(cover->centre_m, light->axis, cover->size / (2 * cover->radius_m), cover->size);
    const double clear_m = rc_bounds_radius(cover->scene) + 1;
    const double back_m = rc_view_from_point(&camera, rc_bounds_centre(cover->scene)).z - clear_m;
    camera.eye_m = rc_vec3_add(camera.eye_m, rc_vec3_scale(light->axis, back_m));
    camera.parallel = true;
    camera.far_m = 2 * clear_m;
    return camera;
}

static rc_camera spreading_camera(const rc_light *light, const rc_shadow_cover *cover, double texels_per_m)
{
    const rc_vec3 to_centre = rc_vec3_sub(cover->centre_m, light->position_m);
    const double distance = rc_vec3_length(to_centre);
    /* A light inside the covered sphere gets a field of 127 degrees. */
    const double focal_px = rc_max(distance * texels_per_m, cover->size / 4.0);
    rc_camera camera = rc_camera_along(
        light->position_m, distance > 0 ? rc_vec3_unit(to_centre) : light->axis, focal_px, cover->size);
    camera.near_m = 0.02;
    camera.far_m = INFINITY;
    return camera;
}

rc_shadow_map rc_shadow_map_around(const rc_light *light, const rc_shadow_cover *cover)
{
    const double texels_per_m = cover->size / (2 * cover->radius_m),
                 growth = cover->radius_m / RC_STUDIO_COVER_M;
    return (rc_shadow_map){
        .camera = light->type == RC_LIGHT_DIRECTIONAL ? parallel_camera(light, cover)
                                                      : spreading_camera(light, cover, texels_per_m),
        .casters = cover->casters,
        .normal_bias_m = (float)(growth * STUDIO_NORMAL_BIAS_M),
        .filter_texels = (float)(growth * STUDIO_PENUMBRA_M / 2 * texels_per_m),
    };
}

rc_shadow_map rc_shadow_cascade(const rc_light *sun, const rc_camera *camera, int cascade,
                                rc_shadow_cover cover)
{
    /* The smallest sphere around the view, since a sphere is the same size however the camera turns. */
    const double depth_m = rc_cascade_depths_m[cascade];
    const double spread = hypot(rc_max(camera->centre_px.x, camera->width - camera->centre_px.x),
                                rc_max(camera->centre_px.y, camera->height - camera->centre_px.y)) /
                          camera->focal_px;
    const double ahead_m = rc_min(depth_m * (1 + spread * spread) / 2, depth_m);
    cover.radius_m = hypot(depth_m - ahead_m, depth_m * spread);
    const double texel_m = 2 * cover.radius_m / cover.size;
    const rc_camera axes = rc_camera_along((rc_vec3){0}, sun->axis, 1, 1);
    const rc_vec3 centre =
        rc_view_from_point(&axes, rc_vec3_add(camera->eye_m, rc_vec3_scale(camera->forward, ahead_m)));
    cover.centre_m = rc_vec3_add(rc_vec3_scale(axes.right, round(centre.x / texel_m) * texel_m),
                                 rc_vec3_scale(axes.up, round(centre.y / texel_m) * texel_m));
    return (rc_shadow_map){.camera = parallel_camera(sun, &cover),
                           .casters = cover.casters,
                           .normal_bias_m = (float)texel_m,
                           .filter_texels = 1.5F};
}

/* Screen vertices, gathered. */
typedef struct {
    rc_rect subpixels;
    float nearest;
    bool unbounded;
} extent;

static const extent NO_EXTENT = {{1 << 30, 1 << 30, -(1 << 30), -(1 << 30)}, 0, false};

static inline void extend(extent *e, rc_screen_vertex v)
{
    const rc_rect box = e->subpixels;
    e->subpixels = (rc_rect){rc_min_int(box.x0, v.x), rc_min_int(box.y0, v.y), rc_max_int(box.x1, v.x),
                             rc_max_int(box.y1, v.y)};
    e->nearest = v.nearness > e->nearest ? v.nearness : e->nearest;
    e->unbounded |= (v.flags & RC_NEEDS_CLIPPING) != 0;
}

/* The texels of the map that a filter near the extent can touch. */
static rc_rect texels_near(const rc_shadow_map *map, const extent *e)
{
    const rc_rect whole = {0, 0, map->camera.width, map->camera.height}, box = e->subpixels;
    if (e->unbounded)
        return whole;
    const double bias_texels =
        map->normal_bias_m * map->camera.focal_px * (map->camera.parallel ? 1 : e->nearest);
    const int margin = (int)rc_min(2 * bias_texels + map->filter_texels, whole.x1) + 2 * RC_STRIP;
    return rc_rect_overlap(whole, (rc_rect){(box.x0 / RC_SUBPIXELS - margin) & -RC_STRIP,
                                            (box.y0 / RC_SUBPIXELS - margin) & -RC_STRIP,
                                            (box.x1 / RC_SUBPIXELS + margin) & -RC_STRIP,
                                            (box.y1 / RC_SUBPIXELS + margin) & -RC_STRIP});
}

/* Only texels that have both a receiver and a caster matter. */
static rc_rect window_for(const rc_shadow_map *map, const rc_projection *projection, const bool *receivers)
{
    extent receiving = NO_EXTENT, casting = NO_EXTENT;
    for (size_t i = 0; i < projection->mesh->vertex_count; i++)
        if (receivers[i])
            extend(&receiving, projection->vertices[i]);
    casting.unbounded = !map->casters.items;
    for (size_t i = 0; map->casters.items && i < 3 * map->casters.count; i++)
        extend(&casting,
               projection->vertices[projection->mesh->triangles[map->casters.items[i / 3]].corners[i % 3]]);
    const rc_rect window = rc_rect_overlap(texels_near(map, &receiving), texels_near(map, &casting));
    return rc_rect_is_empty(window) ? (rc_rect){0} : window;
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
