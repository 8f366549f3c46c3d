/* From a block's surfaces to the light that leaves them. */
#pragma once

#include "render/pipeline/stage.h"
#include "render/raster/surface.h"

/* A block's light, summed over its samples, before the exposure. */
typedef struct {
    rc_lanes3 all;
    rc_lanes coverage;
    rc_light_set soloed; /* the entries of `solos` that are set; the rest are black */
    rc_lanes3 solos[RC_MAX_LIGHTS];
} rc_block_light;

RC_LANES_INLINE void rc_block_add_solo(rc_block_light *sum, size_t light, rc_lanes3 radiance)
{
    sum->solos[light] =
        sum->soloed & rc_light_bit(light) ? rc_lanes3_add(sum->solos[light], radiance) : radiance;
    sum->soloed |= rc_light_bit(light);
}

RC_LANES_INLINE rc_lanes rc_surface_depth(const rc_stage *stage, const rc_surface *surface)
{
    const rc_camera *camera = &stage->lighting->camera;
    return rc_lanes3_dot(rc_lanes3_sub(surface->position_m, rc_lanes3_from_vec3(camera->eye_m)),
                         rc_lanes3_from_vec3(camera->forward));
}

/* Adds the fog's own colour, and gives the share of each surface's light that gets through it. */
RC_LANES_INLINE rc_lanes rc_block_add_fog(rc_block_light *sum, const rc_stage *stage,
                                          const rc_surface *surface)
{
    const rc_fog *fog = &stage->lighting->environment.fog;
    if (fog->end_m <= fog->start_m)
        return rc_lanes_all(1);
    const rc_lanes thickness = rc_lanes_clamp((rc_surface_depth(stage, surface) - (float)fog->start_m) *
                                                  (float)(1 / (fog->end_m - fog->start_m)),
                                              0, 1);
    sum->all = rc_lanes3_step(sum->all, rc_lanes3_from_rgb(fog->colour),
                              rc_lanes_where(surface->covered, thickness));
    return 1 - thickness;
}

/* The ambient cube, from one direction. */
RC_LANES_INLINE rc_lanes3 rc_room_light(const rc_lighting *lighting, rc_lanes3 direction)
{
    const rc_lanes along[3] = {direction.x, direction.y, direction.z};
    const rc_linear_rgb *room = lighting->environment.room;
    rc_lanes3 light = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        const rc_lanes3 face = rc_lanes3_select(along[axis] > 0, rc_lanes3_from_rgb(room[2 * axis]),
                                                rc_lanes3_from_rgb(room[2 * axis + 1]));
        light = rc_lanes3_step(light, face, along[axis] * along[axis]);
    }
    return light;
}

/* The share of the surroundings that each sample sees; 1 at the levels that draw no occlusion. */
RC_LANES_INLINE rc_lanes rc_surface_openness(const rc_stage *stage, const rc_surface *surface)
{
    const rc_image *openness = &stage->openness;
    if (!openness->values)
        return rc_lanes_all(1);
    const rc_int_lanes pixel =
        rc_ints_from_lanes(surface->y) * openness->width + rc_ints_from_lanes(surface->x);
    const rc_int_lanes inside =
        (surface->x < (float)openness->width) & (surface->y < (float)openness->height);
    return rc_lanes_gather(openness->values, pixel & inside);
}

/* How much of a lamp reaches the lanes of `where`: by rays if there is a tracer, else by `map`, else all. */
RC_LANES_INLINE rc_lanes rc_lamp_visibility(const rc_tracer *tracer, const rc_shadow_map *map,
                                            const rc_lamp *lamp, const rc_surface *surface, rc_lanes cosine,
                                            rc_int_lanes where)
{
    rc_lanes visibility = rc_lanes_all(1);
    if (tracer)
        RC_LANES_NAME(rc_trace_lamp)
    (&visibility, tracer, lamp, surface, rc_lanes_bits(where), RC_WEIGH_BY_COSINE);
    else if (map) RC_LANES_NAME(rc_shadow_lookup)(&visibility, map, &surface->position_m, &surface->normal,
                                                  &cosine, rc_lanes_bits(where));
    return visibility;
}

/* Each adds one sample of each pixel: lit in full by the lights, or prelit. */
RC_LANES_DECLARE(void, rc_shade, (rc_block_light * sum, const rc_stage *stage, const rc_surface *surface));
RC_LANES_DECLARE(void, rc_shade_prelit,
                 (rc_block_light * sum, const rc_stage *stage, const rc_surface *surface));
