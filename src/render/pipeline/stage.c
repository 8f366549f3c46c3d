#include "render/pipeline/stage.h"

rc_lamp rc_lamp_from_light(const rc_lighting *lighting, size_t index)
{
    const rc_light *light = &lighting->lights[index];
    const bool directional = light->type == RC_LIGHT_DIRECTIONAL;
    const double distance_m = rc_vec3_length(rc_vec3_sub(light->position_m, lighting->focus_m));
    const double softness = light->softness;
    rc_lamp lamp = {
        .index = index,
        .intensity = {(float)(light->candela * light->colour.r), (float)(light->candela * light->colour.g),
                      (float)(light->candela * light->colour.b)},
        .cos_outer = (float)light->cos_outer,
        .per_cone = (float)(1 / rc_max(light->cos_inner - light->cos_outer, 1e-4)),
        .softness = (float)softness,
        .smoothstep = light->smoothstep,
        .per_radius_m = directional ? 0 : (float)(1 / light->radius_m),
        .whole_softness = softness <= 8 && softness == floor(softness) ? (int)softness : 0,
        .linear_falloff = light->falloff == RC_FALLOFF_LINEAR,
        .directional = directional,
        .source_size = (float)(light->source_radius_m / (directional ? rc_max(distance_m, 1e-3) : 1)),
    };
    rc_floats_from_vec3(lamp.position_m, light->position_m);
    rc_floats_from_vec3(lamp.axis, light->axis);
    return lamp;
}

rc_status rc_stage_place(rc_stage *stage, rc_arena *arena, rc_error *err)
{
    RC_TRY(rc_project(&stage->projection, arena, stage->mesh, &stage->lighting->camera, err));
    return rc_bin_triangles(&stage->bins, arena, &stage->projection, err);
}

static void choose_lamps(rc_stage *stage)
{
    const rc_lighting *lighting = stage->lighting;
    const rc_render_params *params = stage->params;
    /* In a prelit scene even a dark lamp takes one of a part's places, and the clamp ties all lights
     * together. */
    const bool prelit = lighting->environment.prelit,
               summed = params->outputs & (RC_RENDER_GRADED | RC_RENDER_LINEAR);
    for (size_t i = 0; i < lighting->light_count; i++) {
        const bool solo = (params->outputs & RC_RENDER_SOLOS) && !(params->skipped_solos & rc_light_bit(i));
        if (prelit || (lighting->lights[i].candela > 0 && (summed || solo)))
            stage->lamps[stage->lamp_count++] = rc_lamp_from_light(lighting, i);
    }
    double room = lighting->ambient;
    for (const rc_linear_rgb *face = lighting->environment.room;
         face < lighting->environment.room + RC_CUBE_FACES; face++)
        room += face->r + face->g + face->b;
    stage->has_room_light = summed && room > 0;
}

rc_status rc_stage_light(rc_stage *stage, rc_arena *arena, rc_error *err)
{
    choose_lamps(stage);
    stage->gloss = (float)exp2(stage->params->gloss_stops);
    if (stage->lighting->environment.prelit)
        RC_TRY(rc_stage_plan_prelit(stage, arena, err));
    else
        rc_stage_plan_lit(stage);
    return rc_shadow_maps_draw(stage->maps, stage->map_count, arena, stage->mesh, stage->bins.vertex_in_view,
                               err);
}
