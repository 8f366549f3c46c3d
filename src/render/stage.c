#include "render/stage.h"

static rc_lamp lamp_from_light(const rc_light *light, size_t index)
{
    const double softness = light->softness;
    rc_lamp lamp = {
        .index = index,
        .intensity = {(float)(light->candela * light->colour.r), (float)(light->candela * light->colour.g),
                      (float)(light->candela * light->colour.b)},
        .cos_outer = (float)light->cos_outer,
        .per_cone = (float)(1 / rc_max(light->cos_inner - light->cos_outer, 1e-4)),
        .softness = (float)softness,
        .per_radius_m = (float)(1 / light->radius_m),
        .whole_softness = softness <= 8 && softness == floor(softness) ? (int)softness : 0,
        .linear_falloff = light->falloff == RC_FALLOFF_LINEAR,
    };
    rc_floats_from_vec3(lamp.position_m, light->position_m);
    rc_floats_from_vec3(lamp.axis, light->axis);
    return lamp;
}

rc_status rc_stage_light(rc_stage *stage, rc_arena *arena, rc_error *err)
{
    const rc_lighting *lighting = stage->lighting;
    const rc_render_params *params = stage->params;
    const rc_triangle_list everything = {.count = stage->mesh->triangle_count};
    for (size_t i = 0; i < lighting->light_count; i++) {
        const rc_light *light = &lighting->lights[i];
        const bool solo = (params->outputs & RC_RENDER_SOLOS) && !(params->skipped_solos & rc_light_bit(i));
        if (light->candela <= 0 || !(solo || (params->outputs & (RC_RENDER_GRADED | RC_RENDER_LINEAR))))
            continue;
        rc_lamp *lamp = &stage->lamps[stage->lamp_count++];
        *lamp = lamp_from_light(light, i);
        if (params->shadows && light->casts) {
            stage->maps[stage->map_count] =
                rc_shadow_map_around(light, lighting->focus_m, params->shadow_map_size, everything);
            lamp->map = &stage->maps[stage->map_count++];
        }
    }
    return rc_shadow_maps_draw(stage->maps, stage->map_count, arena, stage->mesh, stage->bins.vertex_in_view,
                               err);
}
