#include "render/shade.h"

#include "render/brdf.h"

void RC_LANES_NAME(rc_shade)(rc_block_light *sum, const rc_stage *stage, const rc_surface *surface)
{
    const bool lambert = stage->params->material == RC_MATERIAL_LAMBERT;
    const bool solos = stage->params->outputs & RC_RENDER_SOLOS;
    const rc_brdf brdf = rc_brdf_of(surface);
    rc_lanes3 all = sum->all;
    for (const rc_lamp *lamp = stage->lamps; lamp < stage->lamps + stage->lamp_count; lamp++) {
        rc_arrival light;
        if (!rc_lamp_arrives(&light, lamp, &surface->position_m, &surface->normal, surface->covered))
            continue;
        if (lamp->map) {
            const rc_lanes cosine = light.cosine;
            rc_lanes visibility;
            RC_LANES_NAME(rc_shadow_lookup)
            (&visibility, lamp->map, &surface->position_m, &surface->normal, &cosine,
             rc_lanes_bits(light.amount > 0));
            light.amount *= visibility;
        }
        const rc_lanes3 reflected = lambert ? surface->albedo : rc_brdf_direct(&brdf, surface, &light);
        const rc_lanes3 radiance = rc_lanes3_times(
            reflected, rc_lanes3_scale(rc_lanes3_all(lamp->intensity), light.amount * (float)(1 / RC_PI)));
        all = rc_lanes3_add(all, radiance);
        if (solos)
            rc_block_add_solo(sum, lamp->index, radiance);
    }
    if (stage->lighting->ambient > 0) {
        const rc_lanes3 reflected =
            lambert ? surface->albedo : rc_lanes3_add(brdf.diffuse, rc_brdf_split_sum(&brdf));
        all = rc_lanes3_step(all, reflected,
                             rc_lanes_where(surface->covered, rc_lanes_all((float)stage->lighting->ambient)));
    }
    sum->all = all;
}
