/* Surfaces of a prelit scene: baked light plus a few lamps, clamped, and only then times the material.
 * Shadows darken that picture, since the baked part cannot be lit again. */
#include "render/pipeline/shade.h"

static const float BRIGHTEST = 255.0F / 128; /* a vertex colour of 0x80 is 1 */
static const float BLOB_RADIUS_M = 0.5F, BLOB_HEIGHT_M = 0.25F, BLOB_DARKNESS = 0.55F;
static const float CASCADE_BLEND = 0.1F;  /* of a cascade's depth, over which it fades into the next */
static const float GRAZING_COSINE = 0.1F; /* below this a shadow fades, as the sun's light does */

/* The light at one point of each lane's triangle, before the clamp. */
typedef struct {
    rc_lanes3 total;
    rc_light_set lit; /* the entries of `each` that are set, by lamp */
    rc_lanes3 each[RC_MAX_LIGHTS];
} gathered;

/* What is being shaded: the lanes of a block that show one part. */
typedef struct {
    const rc_stage *stage;
    const rc_surface *surface;
    const rc_lit_part *part;
    rc_int_lanes here;
} patch;

RC_LANES_INLINE rc_lanes3 lamp_light(const rc_lamp *lamp, rc_lanes amount)
{
    return rc_lanes3_scale(rc_lanes3_all(lamp->intensity), amount * (float)(1 / RC_PI));
}

/* Lamps cast only onto objects: the world never had their light. */
RC_LANES_INLINE rc_lanes lamp_shadow(const patch *p, const rc_lamp *lamp, const rc_arrival *light)
{
    if (p->part->kind == RC_PART_WORLD || lamp->directional)
        return rc_lanes_all(1);
    const rc_shadow_map *map = NULL;
    for (int i = 0; i < RC_SHADOWED_LAMPS; i++)
        if (p->part->nearest[i] == lamp)
            map = p->part->maps[i];
    return rc_lamp_visibility(p->stage->shadow_tracer, map, lamp, p->surface, light->cosine,
                              light->amount > 0);
}

static void gather(gathered *out, const patch *p, const rc_lanes3 *position_m, const rc_lanes3 *normal,
                   const rc_lanes3 *colour)
{
    const rc_stage *stage = p->stage;
    const rc_lanes ambient = rc_lanes_all((float)stage->lighting->ambient);
    rc_lanes3 soft =
        rc_lanes3_add(rc_room_light(stage->lighting, *normal), (rc_lanes3){ambient, ambient, ambient});
    if (p->part->kind == RC_PART_WORLD && stage->mesh->colours)
        soft = rc_lanes3_step(soft, *colour, rc_lanes_all(BRIGHTEST));
    out->total = rc_lanes3_scale(soft, rc_surface_openness(stage, p->surface));
    out->lit = 0;
    for (rc_light_set left = p->part->lamps; left; left &= left - 1) {
        const size_t i = (size_t)__builtin_ctzll(left);
        rc_arrival light;
        if (!rc_lamp_arrives(&light, &stage->lamps[i], position_m, normal, p->here))
            continue;
        out->each[i] = lamp_light(&stage->lamps[i], light.amount * lamp_shadow(p, &stage->lamps[i], &light));
        out->total = rc_lanes3_add(out->total, out->each[i]);
        out->lit |= rc_light_bit(i);
    }
}

/* The clamp takes from every light alike, so that the solos still add up. */
static void add_clamped(rc_block_light *sum, const patch *p, const gathered *light, const rc_lanes *weight)
{
    const rc_lanes3 kept = {BRIGHTEST / rc_lanes_at_least(light->total.x, BRIGHTEST),
                            BRIGHTEST / rc_lanes_at_least(light->total.y, BRIGHTEST),
                            BRIGHTEST / rc_lanes_at_least(light->total.z, BRIGHTEST)};
    const rc_lanes3 factor =
        rc_lanes3_times(kept, rc_lanes3_scale(p->surface->albedo, rc_lanes_where(p->here, *weight)));
    sum->all = rc_lanes3_add(sum->all, rc_lanes3_times(light->total, factor));
    for (rc_light_set left = p->stage->params->outputs & RC_RENDER_SOLOS ? light->lit : 0; left;
         left &= left - 1) {
        const int i = __builtin_ctzll(left);
        rc_block_add_solo(sum, p->stage->lamps[i].index, rc_lanes3_times(light->each[i], factor));
    }
}

RC_LANES_INLINE rc_lanes blob_shade(const patch *p)
{
    rc_lanes shade = rc_lanes_all(1);
    for (size_t i = 0; p->part->kind == RC_PART_WORLD && i < p->stage->blob_count; i++) {
        const rc_lanes3 offset =
            rc_lanes3_sub(p->surface->position_m, rc_lanes3_from_vec3(p->stage->blobs_m[i]));
        const rc_lanes inside = rc_lanes_at_least(
            1 - (offset.x * offset.x + offset.z * offset.z) * (1 / (BLOB_RADIUS_M * BLOB_RADIUS_M)), 0);
        shade *= 1 - rc_lanes_where(rc_lanes_abs(offset.y) < BLOB_HEIGHT_M,
                                    BLOB_DARKNESS * inside * inside * (3 - 2 * inside));
    }
    return shade;
}

RC_LANES_INLINE rc_lanes sun_visibility(const patch *p, rc_lanes cosine)
{
    const rc_stage *stage = p->stage;
    const rc_int_lanes facing = p->here & (cosine > 0);
    if (stage->shadow_tracer)
        return rc_lamp_visibility(stage->shadow_tracer, NULL, stage->sun, p->surface, cosine, facing);
    const rc_lanes depth_m = rc_surface_depth(stage, p->surface);
    rc_lanes hidden = {0}, undecided = rc_lanes_all(1);
    for (int i = 0; i < RC_CASCADES; i++) {
        const rc_lanes share =
            undecided *
            rc_lanes_clamp((1 - depth_m * (float)(1 / rc_cascade_depths_m[i])) * (1 / CASCADE_BLEND), 0, 1);
        if (rc_lanes_bits(facing & (share > 0)))
            hidden += share * (1 - rc_lamp_visibility(NULL, &stage->cascades[i], stage->sun, p->surface,
                                                      cosine, facing & (share > 0)));
        undecided -= share;
    }
    return 1 - hidden;
}

/* 1 - s (1 - visibility) */
RC_LANES_INLINE rc_lanes sun_shade(const patch *p, const gathered *light)
{
    const rc_stage *stage = p->stage;
    rc_arrival sun;
    if (!stage->sun ||
        !rc_lamp_arrives(&sun, stage->sun, &p->surface->position_m, &p->surface->normal, p->here))
        return rc_lanes_all(1);
    const rc_environment *environment = &stage->lighting->environment;
    const rc_lanes sunlight = rc_lanes3_luminance(lamp_light(stage->sun, sun.amount));
    const bool counted = light->lit & rc_light_bit((size_t)(stage->sun - stage->lamps));
    const rc_lanes total = rc_lanes3_luminance(light->total) + (counted ? (rc_lanes){0} : sunlight);
    const rc_lanes strength =
        environment->has_shadow_strength
            ? (float)environment->shadow_strength * rc_lanes_clamp(sun.amount * (1 / GRAZING_COSINE), 0, 1)
            : sunlight / rc_lanes_at_least(total, 1e-12F);
    return 1 - strength * (1 - sun_visibility(p, sun.cosine));
}

static void shade_patch(rc_block_light *sum, const patch *p, const rc_lanes *clearness)
{
    const rc_surface *surface = p->surface;
    const rc_lanes shown = *clearness * blob_shade(p);
    gathered light;
    if (p->stage->params->quality == RC_QUALITY_FAITHFUL) {
        for (int k = 0; k < 3; k++) {
            const rc_corner *corner = &surface->corners[k];
            const rc_int_lanes has_normal = rc_lanes3_dot(corner->normal, corner->normal) > 0;
            const rc_lanes3 normal =
                rc_lanes3_select(has_normal, rc_lanes3_scale(corner->normal, surface->side), surface->normal);
            const rc_lanes weight = shown * surface->shares[k];
            gather(&light, p, &corner->position_m, &normal, &corner->colour);
            add_clamped(sum, p, &light, &weight);
        }
        return;
    }
    const rc_lanes3 colour = rc_surface_colour(surface);
    gather(&light, p, &surface->position_m, &surface->normal, &colour);
    const rc_lanes weight = shown * sun_shade(p, &light);
    add_clamped(sum, p, &light, &weight);
}

static const rc_lit_part *part_of(const rc_stage *stage, size_t triangle)
{
    size_t low = 0;
    for (size_t high = stage->part_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (stage->parts[middle].first_triangle <= triangle)
            low = middle;
        else
            high = middle;
    }
    return &stage->parts[low];
}

void RC_LANES_NAME(rc_shade_prelit)(rc_block_light *sum, const rc_stage *stage, const rc_surface *surface)
{
    const rc_lanes clearness = rc_block_add_fog(sum, stage, surface);
    for (unsigned left = rc_lanes_bits(surface->covered); left;) {
        const rc_lit_part *part = part_of(stage, (size_t)surface->triangles[__builtin_ctz(left)]);
        const rc_int_lanes offset = surface->triangles - (int32_t)part->first_triangle;
        const patch p = {stage, surface, part, (offset >= 0) & (offset < (int32_t)part->triangle_count)};
        shade_patch(sum, &p, &clearness);
        left &= ~rc_lanes_bits(p.here);
    }
}
