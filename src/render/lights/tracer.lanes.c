/* Where rays are sent. Each pixel turns one spiral of points by its own angle, so no random state is shared.
 */
#include "render/lights/tracer.h"

enum { SCOUTS = 48 / RC_LANE_COUNT, SHADOW_RAYS = 32, OCCLUSION_RAYS = 8 };
static const float GOLDEN_COS = -0.73736888F, GOLDEN_SIN = 0.67549029F;
static const float FAR_AWAY_M = 1e6F;

/* Two directions across a unit axis, which turn by the golden angle at each step. */
typedef struct {
    rc_lanes3 first, second;
} spinner;

RC_LANES_INLINE void spin(spinner *s, rc_lanes cosine, rc_lanes sine)
{
    *s = (spinner){rc_lanes3_step(rc_lanes3_scale(s->first, cosine), s->second, sine),
                   rc_lanes3_step(rc_lanes3_scale(s->second, cosine), s->first, -sine)};
}

/* The basis is Duff and others' (2017). It starts at `turns`, 0 to 1, whose sine and cosine are parabolas. */
RC_LANES_INLINE spinner spinner_about(rc_lanes3 n, rc_lanes turns)
{
    const rc_lanes sign = rc_lanes_select(n.z < 0, rc_lanes_all(-1), rc_lanes_all(1));
    const rc_lanes a = -1 / (sign + n.z), b = n.x * n.y * a;
    spinner s = {{1 + sign * n.x * n.x * a, sign * b, -sign * n.x}, {b, sign + n.y * n.y * a, -n.y}};
    const rc_lanes t = 2 * turns - 1, u = 0.5F - rc_lanes_abs(t);
    const rc_lanes3 angle =
        rc_lanes3_unit((rc_lanes3){u * (1 - rc_lanes_abs(u)), t * (1 - rc_lanes_abs(t)), {0}});
    spin(&s, angle.x, angle.y);
    return s;
}

RC_LANES_INLINE rc_lanes fraction_of(rc_lanes a)
{
    return a - rc_lanes_from_ints(rc_ints_from_lanes(a));
}

/* A smooth normal promises a curved surface that flat triangles fall short of, which would shadow itself near
 * the terminator. Rays start on that surface instead (Hanika, 2021), a little clear of rounding. */
RC_LANES_INLINE rc_lanes3 ray_origin(const rc_surface *surface)
{
    rc_lanes3 origin = surface->position_m;
    for (int k = 0; k < 3; k++) {
        const rc_lanes3 normal = rc_lanes3_scale(surface->corners[k].normal, surface->side);
        const rc_lanes below =
            rc_lanes3_dot(rc_lanes3_sub(surface->corners[k].position_m, surface->position_m), normal);
        origin = rc_lanes3_step(origin, normal, surface->shares[k] * rc_lanes_at_least(below, 0));
    }
    const rc_lanes magnitude = rc_lanes_abs(origin.x) + rc_lanes_abs(origin.y) + rc_lanes_abs(origin.z);
    return rc_lanes3_step(origin, surface->normal, 2e-4F + 2e-5F * magnitude);
}

/* The lanes of `wanted` whose rays go `end` directions' lengths unblocked. */
RC_LANES_INLINE rc_int_lanes clear_rays(const rc_tracer *tracer, rc_lanes3 origin_m, rc_lanes3 direction,
                                        rc_lanes end, rc_int_lanes wanted)
{
    /* Embree's rays must be finite and not huge. */
    wanted &= rc_lanes3_dot(origin_m, origin_m) + rc_lanes3_dot(direction, direction) < 1e30F;
    rc_ray_packet packet = {
        .origin_m = origin_m, .direction = direction, .end = end, .mask = rc_ints_all(-1)};
    _Alignas(sizeof(rc_lanes)) const rc_int_lanes valid = wanted;
    if (rc_lanes_bits(wanted))
        rc_tracer_test(tracer, &packet, &valid, RC_LANE_COUNT);
    return wanted & (packet.end >= 0);
}

typedef struct {
    rc_lanes3 origin_m, normal, to_centre;
    rc_lanes radius, end;
    spinner across;
    rc_int_lanes wanted;
    rc_ray_weights weights;
    rc_lanes seen, total;
} disc_rays;

/* One ray from each lane to the point that has `area` of the disc inside it. */
RC_LANES_INLINE void shoot(disc_rays *rays, const rc_tracer *tracer, rc_lanes area)
{
    const rc_lanes3 direction =
        rc_lanes3_step(rays->to_centre, rays->across.first, rays->radius * rc_lanes_sqrt(area));
    const rc_lanes facing = rc_lanes_at_least(rc_lanes3_dot(direction, rays->normal), 0);
    const rc_lanes weight = rays->weights == RC_WEIGH_EVENLY ? rc_lanes_all(1) : facing;
    rays->seen += rc_lanes_where(
        clear_rays(tracer, rays->origin_m, direction, rays->end, rays->wanted & (facing > 0)), weight);
    rays->total += weight;
    spin(&rays->across, rc_lanes_all(GOLDEN_COS), rc_lanes_all(GOLDEN_SIN));
}

void RC_LANES_NAME(rc_trace_lamp)(rc_lanes *visibility, const rc_tracer *tracer, const rc_lamp *lamp,
                                  const rc_surface *surface, unsigned wanted, rc_ray_weights weights)
{
    disc_rays rays = {.origin_m = ray_origin(surface),
                      .normal = surface->normal,
                      .radius = rc_lanes_all(lamp->source_size),
                      .wanted = rc_lanes_from_bits(wanted),
                      .weights = weights};
    rays.to_centre = lamp->directional ? rc_lanes3_scale(rc_lanes3_all(lamp->axis), rc_lanes_all(-1))
                                       : rc_lanes3_sub(rc_lanes3_all(lamp->position_m), rays.origin_m);
    /* Rays stop a radius short, outside the lamp's own glass. */
    rays.end =
        lamp->directional
            ? rc_lanes_all(FAR_AWAY_M)
            : rc_lanes_clamp(1 - rays.radius / rc_lanes_sqrt(rc_lanes3_dot(rays.to_centre, rays.to_centre)),
                             0, 0.999F);
    /* Roberts's sequence and Jimenez's gradient noise spread their values evenly among neighbours. */
    const rc_lanes turns = fraction_of(0.7548777F * surface->x + 0.5698403F * surface->y);
    const rc_lanes shift =
        fraction_of(52.98292F * fraction_of(0.06711056F * surface->x + 0.00583715F * surface->y));
    rays.across = spinner_about(rc_lanes3_unit(rays.to_centre), turns);

    /* A block that agrees after a few rays each, most of them to the rim, is not in a penumbra. */
    for (int i = 0; i < (lamp->source_size > 0 ? SCOUTS : 1); i++)
        shoot(&rays, tracer, i % 3 == 2 ? shift : rc_lanes_all(1));
    if (lamp->source_size > 0 && rc_lanes_bits(rays.wanted & (rays.seen > 0)) &&
        rc_lanes_bits(rays.wanted & (rays.seen < rays.total))) {
        rays.seen = rays.total = (rc_lanes){0};
        for (int i = 0; i < SHADOW_RAYS; i++)
            shoot(&rays, tracer, ((float)i + shift) * (1.0F / SHADOW_RAYS));
    }
    *visibility =
        rc_lanes_select(rays.wanted, rays.seen / rc_lanes_at_least(rays.total, 1e-20F), rc_lanes_all(1));
}

void RC_LANES_NAME(rc_trace_openness)(rc_lanes *openness, const rc_tracer *tracer, const rc_surface *surface,
                                      float radius_m)
{
    const rc_int_lanes column = rc_ints_from_lanes(surface->x), row = rc_ints_from_lanes(surface->y);
    const rc_lanes place = rc_lanes_from_ints(RC_PATTERN_PLACE(column, row)) + 0.5F;
    const rc_lanes3 origin_m = ray_origin(surface);
    spinner across = spinner_about(surface->normal, fraction_of(place * 0.618034F));
    rc_lanes clear = {0};
    for (int i = 0; i < OCCLUSION_RAYS; i++) {
        const rc_lanes area = ((float)i + place * (1.0F / RC_PATTERN_PLACES)) * (1.0F / OCCLUSION_RAYS);
        const rc_lanes3 direction = rc_lanes3_step(rc_lanes3_scale(surface->normal, rc_lanes_sqrt(1 - area)),
                                                   across.first, rc_lanes_sqrt(area));
        clear -= rc_lanes_from_ints(
            clear_rays(tracer, origin_m, direction, rc_lanes_all(radius_m), surface->covered));
        spin(&across, rc_lanes_all(GOLDEN_COS), rc_lanes_all(GOLDEN_SIN));
    }
    *openness = clear * (1.0F / OCCLUSION_RAYS);
}
