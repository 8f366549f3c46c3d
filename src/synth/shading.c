/* How the game's skin and lights differ from the Studio's. */
#include "synth/plan.h"

#include <string.h>

static const rc_linear_rgb typical_skin = {0.26, 0.15, 0.12};

typedef struct {
    const rc_synth_plan *plan;
    const double *flaws;
    rc_mesh *v;
    rc_lighting *lighting;
} reshading;

bool rc_synth_is_skin(const rc_material *material)
{
    static const char *const others[] = {"hair", "fringe", "brow", "lash", "eye"};
    for (size_t i = 0; i < RC_COUNT(others); i++)
        if (strstr(material->name, others[i]))
            return false;
    return material->alpha_cutoff == 0 && material->metalness < 0.5;
}

static rc_linear_rgb times(rc_linear_rgb a, rc_linear_rgb b)
{
    return (rc_linear_rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

static double luminance_on_skin(rc_linear_rgb light)
{
    const rc_linear_rgb lit = times(light, typical_skin);
    return rc_linear_luminance(lit);
}

/* Each light stays as bright on skin as it was, so its gain is still the truth. */
static void shift_light_colours(reshading *shot)
{
    const double spread = shot->flaws[RC_FLAW_LIGHT_COLOUR];
    for (size_t i = 0; i < shot->lighting->light_count; i++) {
        const rc_group group = rc_light_group(shot->plan->planted->rig.lights[i].name);
        rc_random random = rc_synth_random(shot->plan->params->seed, RC_DRAW_LIGHT_COLOUR, (int)group);
        rc_light *light = &shot->lighting->lights[i];
        const double before = luminance_on_skin(light->colour);
        light->colour.r *= exp(spread * rc_random_normal(&random));
        light->colour.g *= exp(spread * rc_random_normal(&random));
        light->colour.b *= exp(spread * rc_random_normal(&random));
        if (before > 0)
            light->candela *= before / luminance_on_skin(light->colour);
    }
}

/* Cooler or warmer, by the seed. */
static void tint_skin(reshading *shot)
{
    rc_random random = rc_synth_random(shot->plan->params->seed, RC_DRAW_TINT, 0);
    const double warmth = shot->flaws[RC_FLAW_TINT] * (rc_random_bits(&random) % 2 ? 0.5 : -0.5);
    const rc_linear_rgb tint = {exp(warmth), exp(warmth * rc_random_uniform(&random, -0.6, 0)), exp(-warmth)};
    const double level = luminance_on_skin((rc_linear_rgb){1, 1, 1}) / luminance_on_skin(tint);
    for (rc_material *material = shot->v->materials; material < shot->v->materials + shot->v->material_count;
         material++)
        material->albedo = times(material->albedo, times(tint, (rc_linear_rgb){level, level, level}));
}

/* Of a thumbnail of the face. Shadows are left out, since only a ratio of two of these is used. */
static rc_status face_luminance(double *out, const reshading *shot, rc_error *err)
{
    enum { WIDTH = 32, HEIGHT = 56, EYE_DISTANCE_PX = 22 };
    const rc_face_place face = rc_synth_face_place(shot->v);
    rc_lighting lighting = *shot->lighting;
    rc_camera *camera = &lighting.camera;
    camera->width = WIDTH;
    camera->height = HEIGHT;
    camera->focal_px = EYE_DISTANCE_PX * rc_vec3_length(rc_vec3_sub(face.between_eyes_m, camera->eye_m)) /
                       face.eye_distance_m;
    const rc_vec2 eyes = rc_pixel_from_point(camera, face.between_eyes_m);
    camera->centre_px.x += WIDTH / 2.0 - eyes.x;
    camera->centre_px.y += EYE_DISTANCE_PX * 0.9 - eyes.y;
    rc_render_params params = rc_render_defaults();
    params.shadows = false;
    rc_rendering drawn;
    RC_TRY(rc_render(&drawn, shot->v, &lighting, &params, err));
    *out = 0;
    for (const float *rgb = drawn.linear.values; rgb < drawn.linear.values + (ptrdiff_t)3 * WIDTH * HEIGHT;
         rgb += 3)
        *out += rc_luminance(rgb[0], rgb[1], rgb[2]);
    rc_rendering_free(&drawn);
    return RC_OK;
}

static double median_albedo(const uint8_t *channel, size_t texels)
{
    size_t counts[256] = {0}, below = 0;
    for (size_t i = 0; i < texels; i++)
        counts[channel[4 * i]]++;
    int code = 0;
    while ((below += counts[code]) <= texels / 2)
        code++;
    return rc_srgb_decode(rc_max_int(code, 1) / 255.0);
}

static rc_status change_contrast(rc_texture *texture, rc_arena *arena, double power, rc_error *err)
{
    const size_t texels = (size_t)texture->width * (size_t)texture->height;
    const uint8_t *before = texture->rgba;
    RC_ALLOC(texture->rgba, arena, 4 * texels, err);
    memcpy(texture->rgba, before, 4 * texels);
    for (size_t c = 0; c < 3; c++) {
        const double median = median_albedo(before + c, texels);
        uint8_t codes[256];
        for (int code = 0; code < 256; code++)
            codes[code] = (uint8_t)lround(
                255 * rc_srgb_encode(rc_min(median * pow(rc_srgb_decode(code / 255.0) / median, power), 1)));
        for (size_t i = 0; i < texels; i++)
            texture->rgba[4 * i + c] = codes[before[4 * i + c]];
    }
    return rc_texture_add_halvings(texture, arena, err);
}

/* The face keeps its mean luminance, so the planted exposure is still the truth. */
static rc_status change_colours(reshading *shot, rc_arena *arena, rc_error *err)
{
    const double contrast = shot->flaws[RC_FLAW_CONTRAST];
    if (shot->flaws[RC_FLAW_TINT] == 0 && shot->flaws[RC_FLAW_LIGHT_COLOUR] == 0 && contrast == 0)
        return RC_OK;
    double before, after;
    RC_TRY(face_luminance(&before, shot, err));
    tint_skin(shot);
    shift_light_colours(shot);
    for (rc_material *material = shot->v->materials; material < shot->v->materials + shot->v->material_count;
         material++)
        if (contrast != 0 && material->texture.rgba && rc_synth_is_skin(material))
            RC_TRY(change_contrast(&material->texture, arena, 1 + contrast, err));
    RC_TRY(face_luminance(&after, shot, err));
    if (after > 0)
        shot->lighting->exposure *= before / after;
    return RC_OK;
}

/* In the rig's order. */
static void add_casters(rc_lighting *lighting, double share)
{
    double owed = 0;
    for (size_t i = 0; i < lighting->light_count; i++)
        owed += lighting->lights[i].casts ? 0 : share;
    for (size_t i = 0; i < lighting->light_count && owed > 0; i++) {
        owed -= !lighting->lights[i].casts;
        lighting->lights[i].casts = true;
    }
}

rc_status rc_synth_reshade(rc_mesh *v, rc_lighting *lighting, rc_arena *arena, const rc_synth_plan *plan,
                           rc_error *err)
{
    const double *flaws = plan->planted->flaws;
    RC_TRY(change_colours(&(reshading){plan, flaws, v, lighting}, arena, err));
    for (rc_material *material = v->materials; material < v->materials + v->material_count; material++)
        if (rc_synth_is_skin(material))
            material->roughness = rc_clamp(material->roughness + flaws[RC_FLAW_ROUGHNESS], 0, 1);
    add_casters(lighting, flaws[RC_FLAW_CASTING]);
    return RC_OK;
}
