/* Chooses the lights and shadows of a prelit scene. The lights are the same at every quality level. */
#include "render/pipeline/stage.h"
#include "scene/camera.h"

enum { OBJECT_LAMPS = 6, WORLD_LAMPS = 8, LAMP_MAP_SIZE = 512 };
/* Further from the camera than this, or past the room for maps, objects do without their lamps' shadows. */
static const double LAMP_SHADOW_REACH_M = 30;

static rc_status list_parts(rc_stage *stage, rc_arena *arena, rc_error *err)
{
    const rc_mesh *mesh = stage->mesh;
    const rc_part whole = {mesh->colours ? RC_PART_WORLD : RC_PART_OBJECT, 0},
                  *parts = mesh->part_count ? mesh->parts : &whole;
    const size_t count = mesh->part_count ? mesh->part_count : 1;
    uint32_t *object_triangles;
    RC_ALLOC(stage->parts, arena, count, err);
    RC_ALLOC(object_triangles, arena, mesh->triangle_count, err);
    stage->object_triangles.items = object_triangles;
    for (size_t i = 0; i < count; i++) {
        const size_t first = parts[i].first_triangle,
                     end = i + 1 < count ? parts[i + 1].first_triangle : mesh->triangle_count;
        if (end > first)
            stage->parts[stage->part_count++] = (rc_lit_part){
                parts[i].kind, first, end - first, .bounds = rc_mesh_bounds(mesh, first, end - first)};
        for (size_t triangle = first; parts[i].kind != RC_PART_WORLD && triangle < end; triangle++)
            object_triangles[stage->object_triangles.count++] = (uint32_t)triangle;
    }
    return RC_OK;
}

/* Every directional light, and the lamps nearest to the middle of the part. */
static void choose_lamps(rc_lit_part *part, const rc_stage *stage)
{
    const bool world = part->kind == RC_PART_WORLD;
    double distances_m[RC_MAX_LIGHTS];
    for (size_t i = 0; i < stage->lamp_count; i++) {
        const rc_light *light = &stage->lighting->lights[stage->lamps[i].index];
        const bool allowed = !(world && light->objects_only), directional = stage->lamps[i].directional;
        distances_m[i] = allowed && !directional
                             ? rc_vec3_length(rc_vec3_sub(light->position_m, rc_bounds_centre(part->bounds)))
                             : INFINITY;
        if (allowed && directional)
            part->lamps |= rc_light_bit(i);
    }
    for (int chosen = 0; stage->lamp_count && chosen < (world ? WORLD_LAMPS : OBJECT_LAMPS); chosen++) {
        size_t nearest = 0;
        for (size_t i = 1; i < stage->lamp_count; i++)
            nearest = distances_m[i] < distances_m[nearest] ? i : nearest;
        if (!isfinite(distances_m[nearest]))
            return;
        distances_m[nearest] = INFINITY;
        part->lamps |= rc_light_bit(nearest);
        if (chosen < RC_SHADOWED_LAMPS)
            part->nearest[chosen] = &stage->lamps[nearest];
    }
}

static rc_status place_blobs(rc_stage *stage, rc_arena *arena, rc_error *err)
{
    RC_ALLOC(stage->blobs_m, arena, stage->part_count, err);
    for (const rc_lit_part *part = stage->parts; part < stage->parts + stage->part_count; part++) {
        const rc_vec3 centre = rc_bounds_centre(part->bounds);
        if (part->kind == RC_PART_FIGURE)
            stage->blobs_m[stage->blob_count++] = (rc_vec3){centre.x, part->bounds.low_m.y, centre.z};
    }
    return RC_OK;
}

/* The first directional light that asks for shadows. */
static const rc_lamp *find_sun(const rc_stage *stage)
{
    for (const rc_lamp *lamp = stage->lamps; lamp < stage->lamps + stage->lamp_count; lamp++)
        if (lamp->directional && stage->lighting->lights[lamp->index].flagged)
            return lamp;
    return NULL;
}

static void plan_cascades(rc_stage *stage)
{
    const rc_shadow_cover cover = {.size = 2 * stage->params->shadow_map_size,
                                   .casters = stage->object_triangles,
                                   .scene = rc_mesh_bounds(stage->mesh, 0, stage->mesh->triangle_count)};
    stage->cascades = &stage->maps[stage->map_count];
    for (int i = 0; i < RC_CASCADES; i++)
        stage->maps[stage->map_count++] = rc_shadow_cascade(&stage->lighting->lights[stage->sun->index],
                                                            &stage->lighting->camera, i, cover);
}

static void plan_lamp_maps(rc_stage *stage, rc_lit_part *part)
{
    const rc_shadow_cover cover = {rc_bounds_centre(part->bounds), 1.25 * rc_bounds_radius(part->bounds),
                                   LAMP_MAP_SIZE, .casters = stage->object_triangles};
    for (int i = 0; i < RC_SHADOWED_LAMPS && part->nearest[i] && cover.radius_m > 0; i++) {
        const rc_light *light = &stage->lighting->lights[part->nearest[i]->index];
        if (rc_bounds_distance(part->bounds, light->position_m) >= light->radius_m)
            continue;
        rc_shadow_map *map = &stage->maps[stage->map_count++];
        *map = rc_shadow_map_around(light, &cover);
        map->camera.near_m =
            rc_max(map->camera.near_m, light->source_radius_m); /* past the lamp's own glass */
        part->maps[i] = map;
    }
}

/* Objects take their maps in order of distance from the camera. */
static void plan_nearest_lamp_maps(rc_stage *stage)
{
    const rc_camera *camera = &stage->lighting->camera;
    for (double done_m = -1; stage->map_count + RC_SHADOWED_LAMPS <= RC_COUNT(stage->maps);) {
        rc_lit_part *next = NULL;
        double next_m = LAMP_SHADOW_REACH_M;
        for (rc_lit_part *part = stage->parts; part < stage->parts + stage->part_count; part++) {
            const rc_vec3 view = rc_view_from_point(camera, rc_bounds_centre(part->bounds));
            /* The last term tells apart objects that are equally far. */
            const double distance_m = rc_vec3_length(view) + 1e-9 * (double)(part - stage->parts);
            if (part->kind != RC_PART_WORLD && view.z > -rc_bounds_radius(part->bounds) &&
                distance_m > done_m && distance_m < next_m) {
                next = part;
                next_m = distance_m;
            }
        }
        if (!next)
            return;
        plan_lamp_maps(stage, next);
        done_m = next_m;
    }
}

rc_status rc_stage_plan_prelit(rc_stage *stage, rc_arena *arena, rc_error *err)
{
    RC_TRY(list_parts(stage, arena, err));
    for (size_t i = 0; i < stage->part_count; i++)
        choose_lamps(&stage->parts[i], stage);
    const rc_quality quality = stage->params->quality;
    if (!stage->params->shadows)
        return RC_OK;
    stage->sun = quality >= RC_QUALITY_ENHANCED ? find_sun(stage) : NULL;
    if (stage->sun && quality < RC_QUALITY_ULTRA)
        plan_cascades(stage);
    if (quality == RC_QUALITY_HIGH)
        plan_nearest_lamp_maps(stage);
    return stage->sun ? RC_OK : place_blobs(stage, arena, err);
}
