/* Chooses the shadow maps of a lit scene: the Studio's casters, and at higher levels every flagged light. */
#include "render/pipeline/stage.h"

void rc_stage_plan_lit(rc_stage *stage)
{
    if (!stage->params->shadows || stage->params->quality == RC_QUALITY_ULTRA)
        return;
    const rc_lighting *lighting = stage->lighting;
    const double stated_m = lighting->environment.shadow_cover_m;
    rc_shadow_cover cover = {lighting->focus_m, stated_m > 0 ? stated_m : RC_STUDIO_COVER_M,
                             stage->params->shadow_map_size,
                             .casters = {.count = stage->mesh->triangle_count}};
    for (rc_lamp *lamp = stage->lamps; lamp < stage->lamps + stage->lamp_count; lamp++) {
        const rc_light *light = &lighting->lights[lamp->index];
        if (!light->casts && !(light->flagged && stage->params->quality >= RC_QUALITY_ENHANCED))
            continue;
        if (lamp->directional)
            cover.scene = rc_mesh_bounds(stage->mesh, 0, stage->mesh->triangle_count);
        stage->maps[stage->map_count] = rc_shadow_map_around(light, &cover);
        lamp->map = &stage->maps[stage->map_count++];
    }
}
