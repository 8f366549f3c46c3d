/* A light of the lighting frame in the form that blocks are shaded with. */
#pragma once

#include "render/lights/shadow_map.h"

typedef struct {
    size_t index; /* in the lighting frame */
    float position_m[3], axis[3];
    float intensity[3]; /* candela x colour */
    float cos_outer, per_cone, softness, per_radius_m;
    int whole_softness; /* the softness where that is a small whole number, else 0 */
    bool smoothstep, linear_falloff, directional;
    float source_size;        /* its radius: metres, or for a directional light the tangent of an angle */
    const rc_shadow_map *map; /* NULL when it has none for the whole scene */
} rc_lamp;

rc_lamp rc_lamp_from_light(const rc_lighting *lighting, size_t index);

typedef struct {
    rc_lanes3 to_light; /* unit */
    rc_lanes cosine;    /* with the normal */
    rc_lanes amount;    /* falloff x cone x cosine: lux per candela */
} rc_arrival;

RC_LANES_INLINE rc_lanes rc_lamp_cone(const rc_lamp *lamp, rc_lanes ramp)
{
    if (lamp->smoothstep)
        return ramp * ramp * (3 - 2 * ramp);
    if (!lamp->whole_softness)
        return rc_lanes_where(ramp > 0, rc_lanes_power(rc_lanes_at_least(ramp, 1e-30F), lamp->softness));
    rc_lanes cone = ramp;
    for (int i = 1; i < lamp->whole_softness; i++)
        cone *= ramp;
    return cone;
}

/* rc_light_illuminance for a block. False, with *out unset, when no lane of `where` is lit. */
RC_LANES_INLINE bool rc_lamp_arrives(rc_arrival *out, const rc_lamp *lamp, const rc_lanes3 *position_m,
                                     const rc_lanes3 *normal, rc_int_lanes where)
{
    if (lamp->directional) {
        out->to_light = rc_lanes3_scale(rc_lanes3_all(lamp->axis), rc_lanes_all(-1));
        out->cosine = rc_lanes_at_least(rc_lanes3_dot(out->to_light, *normal), 0);
        out->amount = rc_lanes_where(where, out->cosine);
        return rc_lanes_bits(out->amount > 0);
    }
    const rc_lanes3 offset = rc_lanes3_sub(rc_lanes3_all(lamp->position_m), *position_m);
    const rc_lanes facing = rc_lanes3_dot(offset, *normal);
    where &= facing > 0;
    if (!rc_lanes_bits(where))
        return false;
    const rc_lanes distance = rc_lanes_sqrt(rc_lanes3_dot(offset, offset) + 1e-12F), per_m = 1 / distance;
    out->to_light = rc_lanes3_scale(offset, per_m);
    const rc_lanes ramp =
        (-rc_lanes3_dot(out->to_light, rc_lanes3_all(lamp->axis)) - lamp->cos_outer) * lamp->per_cone;
    const rc_lanes reach = distance * lamp->per_radius_m;
    where &= (ramp > 0) & (reach < 1);
    if (!rc_lanes_bits(where))
        return false;
    const rc_lanes window = (1 - reach * reach * (reach * reach)) * rc_lanes_min(per_m, rc_lanes_all(100));
    const rc_lanes falloff = lamp->linear_falloff ? 1 - reach : window * window;
    out->cosine = rc_lanes_at_least(facing * per_m, 0);
    out->amount =
        rc_lanes_where(where, falloff * rc_lamp_cone(lamp, rc_lanes_clamp(ramp, 0, 1)) * out->cosine);
    return true;
}
