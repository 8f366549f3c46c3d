#include "fit/surface.h"

#include "base/stats.h"
#include <stdlib.h>

/* The stand-in for skin. Only changes are taken from it, and trial frames correct those. */
static const double GGX_ALPHA_SQUARED = 0.0915; /* roughness 0.55 */
static const double F0 = 0.04;
/* A head-sized ellipsoid at the head slot gives each facet a place, and a first normal. */
static const rc_vec3 HEAD_RADII_M = {0.085, 0.14, 0.1};
/* The error of a dim solo, scene-linear, and of the stand-in, relative. */
static const double SOLO_NOISE = 0.003, MODEL_ERROR = 0.1;
enum { ROUNDS = 4 };

/* One light as a spot sees it. */
typedef struct {
    rc_vec3 direction, half, to_eye;
    double lux, fresnel;
} incidence;

static incidence incidence_at(const rc_light *light, rc_vec3 position_m, rc_vec3 to_eye)
{
    incidence in = {.to_eye = to_eye, .lux = rc_light_illuminance(light, position_m)};
    if (in.lux == 0)
        return in;
    in.direction = rc_vec3_unit(rc_vec3_sub(light->position_m, position_m));
    in.half = rc_vec3_unit(rc_vec3_add(in.direction, to_eye));
    const double grazing = 1 - rc_vec3_dot(in.half, to_eye), squared = grazing * grazing;
    in.fresnel = F0 + (1 - F0) * squared * squared * grazing;
    return in;
}

/* The specular light returned per lux, for a lit facet. Smith's term is in its common linear approximation.
 */
static double specular(const rc_facet *facet, const incidence *in, double cos_light)
{
    const double cos_eye = rc_max(rc_vec3_dot(facet->normal, in->to_eye), 0.1),
                 cos_half = rc_vec3_dot(facet->normal, in->half);
    const double alpha = sqrt(GGX_ALPHA_SQUARED), lobe = cos_half * cos_half * (GGX_ALPHA_SQUARED - 1) + 1;
    const double smith = 2 * cos_light * cos_eye * (1 - alpha) + (cos_light + cos_eye) * alpha;
    return cos_light * in->fresnel * GGX_ALPHA_SQUARED / (2 * RC_PI * lobe * lobe * smith);
}

/* Light returned per lux: albedo times `diffuse`, plus `gloss`. */
typedef struct {
    double diffuse, gloss;
} response;

static response respond(const rc_facet *facet, const incidence *in)
{
    const double cos_light = rc_vec3_dot(facet->normal, in->direction);
    return cos_light > 0 ? (response){cos_light * (1 - in->fresnel) / RC_PI, specular(facet, in, cos_light)}
                         : (response){0};
}

static void place_on_head(rc_facet *facet, const rc_lighting *lighting, rc_vec2 pixel)
{
    const rc_vec3 ray = rc_ray_from_pixel(&lighting->camera, pixel),
                  eye = rc_vec3_sub(lighting->camera.eye_m, lighting->focus_m);
    const rc_vec3 r = HEAD_RADII_M, origin = {eye.x / r.x, eye.y / r.y, eye.z / r.z},
                  step = {ray.x / r.x, ray.y / r.y, ray.z / r.z};
    const double a = rc_vec3_dot(step, step), b = rc_vec3_dot(origin, step),
                 c = rc_vec3_dot(origin, origin) - 1;
    const rc_vec3 local = rc_vec3_add(eye, rc_vec3_scale(ray, (-b - sqrt(rc_max(b * b - a * c, 0))) / a));
    facet->position_m = rc_vec3_add(lighting->focus_m, local);
    facet->normal =
        rc_vec3_unit((rc_vec3){local.x / (r.x * r.x), local.y / (r.y * r.y), local.z / (r.z * r.z)});
    facet->to_eye = rc_vec3_scale(ray, -1);
}

/* One round of weighted least squares for albedo times normal, in green. A caster that gives less than its
 * angle allows is in shadow, and counts for little. */
static void improve_normal(rc_facet *facet, const incidence *ins, const float *measured,
                           const rc_lighting *lighting, bool first)
{
    const double pull = 4; /* toward the last estimate, for directions that no light shows */
    rc_vec3 rows[3] = {{pull, 0, 0}, {0, pull, 0}, {0, 0, pull}},
            right = rc_vec3_scale(facet->normal, pull * facet->albedo[1]);
    for (size_t l = 0; l < lighting->light_count; l++) {
        const incidence *in = &ins[l];
        if (in->lux == 0)
            continue;
        const response model = respond(facet, in);
        const double expected = in->lux * (facet->albedo[1] * model.diffuse + model.gloss),
                     gloss = in->lux * model.gloss;
        const bool dark = measured[l] < SOLO_NOISE;
        if (dark && (first || expected == 0 || lighting->lights[l].casts))
            continue;
        const double shadow = lighting->lights[l].casts && !first ? 2 * rc_max(expected - measured[l], 0) : 0;
        const double error = SOLO_NOISE / rc_max(lighting->lights[l].colour.g, 0.01) +
                             MODEL_ERROR * measured[l] + 0.3 * gloss + shadow;
        const rc_vec3 a = rc_vec3_scale(in->direction, in->lux * (1 - in->fresnel) / (RC_PI * error));
        rows[0] = rc_vec3_add(rows[0], rc_vec3_scale(a, a.x));
        rows[1] = rc_vec3_add(rows[1], rc_vec3_scale(a, a.y));
        rows[2] = rc_vec3_add(rows[2], rc_vec3_scale(a, a.z));
        right =
            rc_vec3_add(right, rc_vec3_scale(a, (measured[l] - rc_min(gloss, 0.7 * measured[l])) / error));
    }
    const rc_vec3 scaled = rc_vec3_solve(rows, right);
    facet->albedo[1] = rc_vec3_length(scaled);
    if (facet->albedo[1] > 0)
        facet->normal = rc_vec3_unit(scaled);
}

/* Red and blue follow from green, by the ratio of the solos' diffuse parts. */
static void find_colour(rc_facet *facet, const rc_image *solos, int x, int y, const float *lux,
                        const float *gloss, const rc_lighting *lighting)
{
    double diffuse[3] = {0};
    for (size_t l = 0; l < lighting->light_count; l++) {
        const rc_linear_rgb colour = lighting->lights[l].colour;
        const float *solo = rc_image_at(&solos[l], x, y);
        if (rc_min(colour.r, rc_min(colour.g, colour.b)) < 0.2)
            continue;
        const double whitened[3] = {solo[0] / colour.r, solo[1] / colour.g, solo[2] / colour.b};
        for (int c = 0; c < 3; c++)
            diffuse[c] += whitened[c] - rc_min(lux[l] * gloss[l], 0.7 * whitened[c]);
    }
    const double scale = diffuse[1] > 0 ? facet->albedo[1] / diffuse[1] : 0;
    for (int c = 0; c < 3; c++)
        facet->albedo[c] = rc_min(diffuse[c] * scale, 2);
}

static void recover_facet(rc_surface *surface, const rc_image *solos, const rc_lighting *lighting, int x,
                          int y)
{
    const size_t index = (size_t)y * (size_t)surface->width + (size_t)x, first = index * surface->light_count;
    rc_facet *facet = &surface->facets[index];
    place_on_head(facet, lighting, (rc_vec2){x + 0.5, y + 0.5});
    double total = 0;
    for (size_t l = 0; l < surface->light_count; l++) {
        surface->measured[first + l] =
            (float)(rc_image_at(&solos[l], x, y)[1] / rc_max(lighting->lights[l].colour.g, 0.01));
        total += surface->measured[first + l];
    }
    if (total == 0)
        return;
    incidence ins[RC_MAX_LIGHTS];
    for (size_t l = 0; l < lighting->light_count; l++)
        ins[l] = incidence_at(&lighting->lights[l], facet->position_m, facet->to_eye);
    facet->albedo[1] = 0.15;
    for (int round = 0; round < ROUNDS; round++)
        improve_normal(facet, ins, surface->measured + first, lighting, round == 0);
    for (size_t l = 0; l < lighting->light_count; l++) {
        const response model = respond(facet, &ins[l]);
        surface->lux[first + l] = (float)ins[l].lux;
        surface->gloss[first + l] = (float)model.gloss;
        surface->shading[first + l] = (float)(facet->albedo[1] * model.diffuse + model.gloss);
    }
    find_colour(facet, solos, x, y, surface->lux + first, surface->gloss + first, lighting);
}

rc_status rc_surface_recover(rc_surface *out, rc_arena *arena, const rc_image *solos,
                             const rc_lighting *lighting, rc_error *err)
{
    *out = (rc_surface){.width = solos->width, .height = solos->height, .light_count = lighting->light_count};
    const size_t count = rc_image_pixels(solos);
    RC_ALLOC(out->facets, arena, count, err);
    RC_ALLOC(out->shading, arena, count * out->light_count, err);
    RC_ALLOC(out->lux, arena, count * out->light_count, err);
    RC_ALLOC(out->measured, arena, count * out->light_count, err);
    RC_ALLOC(out->gloss, arena, count * out->light_count, err);
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++)
            recover_facet(out, solos, lighting, x, y);
    return RC_OK;
}

rc_status rc_surface_mismatch(double *out, const rc_surface *surface, const rc_lighting *lighting,
                              rc_error *err)
{
    const size_t facets = (size_t)surface->width * (size_t)surface->height;
    double *ratios = calloc(facets, sizeof *ratios), squares = 0, total = 1e-9;
    if (!ratios)
        return rc_fail_memory(err);
    for (size_t l = 0; l < surface->light_count; l++) {
        size_t count = 0;
        double light = 0;
        for (size_t at = l; at < facets * surface->light_count; at += surface->light_count) {
            const double modelled = surface->lux[at] * surface->shading[at];
            if (surface->measured[at] > 3 * SOLO_NOISE && modelled > SOLO_NOISE) {
                ratios[count++] = surface->measured[at] / modelled;
                light += surface->measured[at];
            }
        }
        if (count == 0 || lighting->lights[l].position_m.z > 0) /* from behind, it is all grazing highlight */
            continue;
        squares += light * pow(log(rc_quantile(ratios, count, 0.5)), 2);
        total += light;
    }
    free(ratios);
    *out = sqrt(squares / total);
    return RC_OK;
}

void rc_surface_albedo(double albedo[3], const rc_surface *surface, rc_facet_set where)
{
    for (int c = 0; c < 3; c++) {
        albedo[c] = 0;
        for (size_t i = 0; i < where.count; i++)
            albedo[c] += where.weights[i] * surface->facets[where.facets[i]].albedo[c];
    }
}

static void add_light_change(float change[3], const rc_surface *surface, rc_facet_set where, size_t l,
                             const rc_light *light, const incidence *in)
{
    double sum[3] = {0};
    for (size_t i = 0; i < where.count; i++) {
        const rc_facet *facet = &surface->facets[where.facets[i]];
        const size_t at = where.facets[i] * surface->light_count + l;
        if (facet->albedo[1] == 0)
            continue;
        const response model = respond(facet, in);
        const double lux = surface->lux[at], gloss = in->lux * model.gloss - lux * surface->gloss[at];
        const double diffuse =
            in->lux * model.diffuse - lux * (surface->shading[at] - surface->gloss[at]) / facet->albedo[1];
        if (diffuse == 0 && gloss == 0)
            continue;
        /* Where the light barely reached, the solo says little of its shadow. A face is mostly convex, but
         * hair, ears and shoulders hide it from a caster behind. */
        const double faint = 0.1 * rc_max(lux, in->lux) * facet->albedo[1] / RC_PI;
        const double visible =
            (surface->measured[at] + faint * (light->casts && in->direction.z > 0.2 ? 0.3 : 1)) /
            (lux * surface->shading[at] + faint);
        for (int c = 0; c < 3; c++)
            sum[c] += where.weights[i] * rc_min(visible, 1.3) * (facet->albedo[c] * diffuse + gloss);
    }
    change[0] = (float)(sum[0] * light->colour.r);
    change[1] = (float)(sum[1] * light->colour.g);
    change[2] = (float)(sum[2] * light->colour.b);
}

void rc_surface_change(float *change, const rc_surface *surface, rc_facet_set where, const rc_lighting *other)
{
    /* A cell is a centimetre wide and the lights are a metre away, so one incidence serves all its facets. */
    rc_vec3 middle = {0};
    for (size_t i = 0; i < where.count; i++)
        middle =
            rc_vec3_add(middle, rc_vec3_scale(surface->facets[where.facets[i]].position_m, where.weights[i]));
    const rc_vec3 to_eye = rc_vec3_unit(rc_vec3_sub(other->camera.eye_m, middle));
    for (size_t l = 0; l < surface->light_count; l++) {
        const incidence in = incidence_at(&other->lights[l], middle, to_eye);
        add_light_change(change + 3 * l, surface, where, l, &other->lights[l], &in);
    }
}
