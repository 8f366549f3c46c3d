/* three.js's standard material: GGX with height-correlated Smith, over Lambert scaled by 1 - F. */
#pragma once

#include "render/lights/lamp.h"
#include "render/raster/surface.h"

/* What does not depend on the light. */
typedef struct {
    rc_lanes3 diffuse, f0;
    rc_lanes roughness, alpha_sq, cos_view, smith_view;
    float gloss;
} rc_brdf;

RC_LANES_INLINE rc_brdf rc_brdf_of(const rc_surface *surface, rc_lanes3 albedo, float gloss)
{
    rc_brdf brdf;
    brdf.gloss = gloss;
    const rc_lanes dielectric = 1 - surface->metalness, base = 0.04F * dielectric;
    brdf.diffuse = rc_lanes3_scale(albedo, dielectric);
    brdf.f0 = rc_lanes3_step((rc_lanes3){base, base, base}, albedo, surface->metalness);
    brdf.roughness = rc_lanes_clamp(surface->roughness, 0.0525F, 1); /* three.js's floor */
    const rc_lanes alpha = brdf.roughness * brdf.roughness;
    brdf.alpha_sq = alpha * alpha;
    brdf.cos_view = rc_lanes3_dot(surface->normal, surface->to_eye);
    const rc_lanes cosine = rc_lanes_at_least(brdf.cos_view, 0);
    brdf.smith_view = rc_lanes_sqrt(brdf.alpha_sq + (1 - brdf.alpha_sq) * cosine * cosine);
    return brdf;
}

/* Schlick's weight on full reflection. */
RC_LANES_INLINE rc_lanes rc_fresnel_weight(rc_lanes cosine)
{
    const rc_lanes m = rc_lanes_clamp(1 - cosine, 0, 1), m2 = m * m;
    return m2 * m2 * m;
}

/* The BRDF times pi. */
RC_LANES_INLINE rc_lanes3 rc_brdf_direct(const rc_brdf *brdf, const rc_surface *surface,
                                         const rc_arrival *light)
{
    /* The half vector is (l + v) / sqrt(2 + 2 l.v), and is never formed. */
    const rc_lanes sum_sq = rc_lanes_at_least(2 + 2 * rc_lanes3_dot(light->to_light, surface->to_eye), 1e-6F);
    const rc_lanes along = rc_lanes_at_least(light->cosine + brdf->cos_view, 0);
    const rc_lanes peak = rc_lanes_min(along * along, sum_sq);
    const rc_lanes spread = sum_sq - peak + peak * brdf->alpha_sq;
    const rc_lanes smith_light =
        rc_lanes_sqrt(brdf->alpha_sq + (1 - brdf->alpha_sq) * light->cosine * light->cosine);
    const rc_lanes smith =
        light->cosine * brdf->smith_view + rc_lanes_at_least(brdf->cos_view, 0) * smith_light;
    const rc_lanes lobe = 0.5F * brdf->gloss * brdf->alpha_sq * sum_sq * sum_sq /
                          (rc_lanes_at_least(smith, 1e-6F) * spread * spread);
    const rc_lanes weight = rc_fresnel_weight(0.5F * rc_lanes_sqrt(sum_sq)), one = rc_lanes_all(1);
    return (rc_lanes3){rc_lanes_mix(brdf->diffuse.x, lobe, rc_lanes_mix(brdf->f0.x, one, weight)),
                       rc_lanes_mix(brdf->diffuse.y, lobe, rc_lanes_mix(brdf->f0.y, one, weight)),
                       rc_lanes_mix(brdf->diffuse.z, lobe, rc_lanes_mix(brdf->f0.z, one, weight))};
}

/* F0 A + B: the share of uniform light that is mirrored, by Karis's fit (Physically Based Shading on Mobile,
 * 2014). */
RC_LANES_INLINE rc_lanes3 rc_brdf_split_sum(const rc_brdf *brdf)
{
    const rc_lanes r = brdf->roughness, smooth = 1 - r;
    const rc_lanes grazing = rc_lanes_exp2(-9.28F * rc_lanes_at_least(brdf->cos_view, 0));
    const rc_lanes edge = rc_lanes_min(smooth * smooth, grazing) * smooth + 0.0425F - 0.0275F * r;
    const rc_lanes a = 1.04F - 0.572F * r - 1.04F * edge, b = 1.04F * edge + 0.022F * r - 0.04F;
    const rc_lanes bias = rc_lanes_at_least(b, 0);
    return rc_lanes3_step((rc_lanes3){bias, bias, bias}, brdf->f0, a);
}
