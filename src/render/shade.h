/* From a block's surfaces to the light that leaves them. */
#pragma once

#include "render/stage.h"
#include "render/surface.h"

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

/* Adds one sample of each pixel. */
RC_LANES_DECLARE(void, rc_shade, (rc_block_light * sum, const rc_stage *stage, const rc_surface *surface));
