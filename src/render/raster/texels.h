/* Bilinear texture lookups for a block. */
#pragma once

#include "colour/grade_lanes.h"
#include "render/raster/vectors.h"
#include "scene/mesh.h"
#include <rigcal/mesh.h>

typedef struct {
    rc_int_lanes corners[4]; /* RGBA: top left, top right, bottom left, bottom right */
    rc_lanes across, down;
} rc_texel_quad;

/* The two texels either side of `t`, and how far it lies from the first. Any `t` is safe. */
RC_LANES_INLINE rc_lanes rc_texel_pair(rc_int_lanes pair[2], rc_lanes t, int side, rc_wrap wrap)
{
    t = rc_lanes_clamp(t, -1e6F, 1e6F);
    if (wrap == RC_WRAP_MIRROR) {
        t -= 2 * rc_lanes_from_ints(rc_ints_floor(0.5F * t));
        t = rc_lanes_select(t > 1, 2 - t, t);
    }
    if (wrap != RC_WRAP_REPEAT)
        t = rc_lanes_clamp(t, 0.5F / (float)side, 1 - 0.5F / (float)side);
    const rc_lanes at = (t - rc_lanes_from_ints(rc_ints_floor(t))) * (float)side + 0.5F;
    const rc_int_lanes after = rc_ints_from_lanes(at);
    pair[0] = after - 1 + ((after == 0) & side);
    pair[1] = after & (after != side);
    return at - rc_lanes_from_ints(after);
}

RC_LANES_INLINE rc_texel_quad rc_texels_fetch(const rc_texture *texture, int level, rc_lanes u, rc_lanes v)
{
    const uint8_t *rgba = level ? texture->halvings : texture->rgba;
    for (int larger = 1; larger < level; larger++)
        rgba += 4 * (size_t)rc_texture_side(texture->width, larger) *
                (size_t)rc_texture_side(texture->height, larger);
    const int width = rc_texture_side(texture->width, level);
    rc_int_lanes columns[2], rows[2];
    rc_texel_quad quad;
    quad.across = rc_texel_pair(columns, u, width, texture->wrap[0]);
    quad.down = rc_texel_pair(rows, v, rc_texture_side(texture->height, level), texture->wrap[1]);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        quad.corners[i] = rc_ints_gather(rgba, rows[i / 2] * width + columns[i % 2]);
    return quad;
}

/* One channel, 0 to 1. Colours are blended as squares, which is close to blending linear light. */
RC_LANES_INLINE rc_lanes rc_texels_blend(const rc_texel_quad *quad, int channel)
{
    const int shift = 8 * channel;
    const bool is_colour = channel < 3;
    rc_lanes codes[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        codes[i] = rc_lanes_from_ints((quad->corners[i] >> shift) & 255);
        if (is_colour)
            codes[i] *= codes[i];
    }
    const rc_lanes blend = rc_lanes_mix(rc_lanes_mix(codes[0], codes[1], quad->across),
                                        rc_lanes_mix(codes[2], codes[3], quad->across), quad->down);
    return (is_colour ? rc_lanes_sqrt(rc_lanes_at_least(blend, 0)) : blend) * (1 / 255.0F);
}

RC_LANES_INLINE rc_lanes rc_texels_linear(const rc_texel_quad *quad, int channel)
{
    return rc_lanes_decode(RC_ENCODING_SRGB, rc_texels_blend(quad, channel));
}

static inline bool rc_material_has_holes(const rc_material *material)
{
    return material->alpha_cutoff > 0 && material->texture.rgba;
}

/* The alpha test, for a material with holes. */
RC_LANES_INLINE rc_int_lanes rc_texels_solid(const rc_material *material, rc_lanes u, rc_lanes v)
{
    const rc_texel_quad quad = rc_texels_fetch(&material->texture, 0, u, v);
    return rc_texels_blend(&quad, 3) >= (float)material->alpha_cutoff;
}
