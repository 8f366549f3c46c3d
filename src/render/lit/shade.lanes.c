/* Surfaces that every light shades at every sample, by three.js's standard material. */
#include "render/pipeline/shade.h"

#include "render/lit/brdf.h"

/* Adds the uniform ambient and the ambient cube, of which `reaching` gets to the surface and on to the eye.
 */
RC_LANES_INLINE rc_lanes3 add_surroundings(rc_lanes3 all, const rc_stage *stage, const rc_surface *surface,
                                           const rc_brdf *brdf, rc_lanes3 albedo, rc_lanes reaching)
{
    const bool lambert = stage->params->material == RC_MATERIAL_LAMBERT;
    const rc_lighting *lighting = stage->lighting;
    const rc_lanes3 diffuse = lambert ? albedo : brdf->diffuse,
                    specular = lambert ? (rc_lanes3){0} : rc_brdf_split_sum(brdf);
    const rc_lanes3 mirrored = rc_room_light(lighting, rc_lanes3_mirror(surface->to_eye, surface->normal));
    all = rc_lanes3_step(all, rc_lanes3_add(diffuse, specular), reaching * (float)lighting->ambient);
    return rc_lanes3_step(all,
                          rc_lanes3_add(rc_lanes3_times(diffuse, rc_room_light(lighting, surface->normal)),
                                        rc_lanes3_times(specular, mirrored)),
                          reaching);
}

void RC_LANES_NAME(rc_shade)(rc_block_light *sum, const rc_stage *stage, const rc_surface *surface)
{
    const bool lambert = stage->params->material == RC_MATERIAL_LAMBERT;
    const bool solos = stage->params->outputs & RC_RENDER_SOLOS;
    const rc_lanes3 albedo =
        stage->mesh->colours ? rc_lanes3_times(surface->albedo, rc_surface_colour(surface)) : surface->albedo;
    const rc_brdf brdf = rc_brdf_of(surface, albedo, stage->gloss);
    const rc_lanes clearness = rc_block_add_fog(sum, stage, surface),
                   openness = rc_surface_openness(stage, surface);
    rc_lanes3 all = sum->all;
    for (const rc_lamp *lamp = stage->lamps; lamp < stage->lamps + stage->lamp_count; lamp++) {
        rc_arrival light;
        if (!rc_lamp_arrives(&light, lamp, &surface->position_m, &surface->normal, surface->covered))
            continue;
        /* Occlusion stands in for the shadow of a light that casts none. */
        const bool casts = lamp->map || stage->shadow_tracer;
        light.amount *= clearness * (casts ? rc_lamp_visibility(stage->shadow_tracer, lamp->map, lamp,
                                                                surface, light.cosine, light.amount > 0)
                                           : openness);
        const rc_lanes3 reflected = lambert ? albedo : rc_brdf_direct(&brdf, surface, &light);
        const rc_lanes3 radiance = rc_lanes3_times(
            reflected, rc_lanes3_scale(rc_lanes3_all(lamp->intensity), light.amount * (float)(1 / RC_PI)));
        all = rc_lanes3_add(all, radiance);
        if (solos)
            rc_block_add_solo(sum, lamp->index, radiance);
    }
    if (stage->has_room_light)
        all = add_surroundings(all, stage, surface, &brdf, albedo,
                               rc_lanes_where(surface->covered, clearness * openness));
    sum->all = all;
}
