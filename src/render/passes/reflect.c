/* Each reflecting pixel first finds one place to copy from, on the screen or in a probe. Every picture then
 * copies from those places, averages the copies where the surface is rough, and mixes them in by Fresnel. */
#include "render/passes/reflect.h"

#include "base/random.h"
#include "base/text.h"
#include "render/passes/probes.h"

enum { ON_SCREEN = -1 };

typedef struct {
    float x, y;
    int face;    /* of a probe, or ON_SCREEN */
    float share; /* of the pixel that the reflection replaces; 0 where there is none */
    float fog;   /* between the eye and the surface */
} source;

typedef struct {
    const rc_stage *stage;
    const rc_screen *screen;
    const rc_finish **finishes; /* by material; NULL for one that does not reflect */
    bool *rough;                /* by material */
    rc_probes probes;
    source *sources;
    rc_image copies, scratch;
} reflecting;

static const rc_finish *finish_of(const rc_stage *stage, const rc_material *material)
{
    const rc_environment *environment = &stage->lighting->environment;
    for (const rc_finish *finish = environment->finishes;
         finish < environment->finishes + environment->finish_count; finish++)
        if (rc_text_equal(finish->name, material->texture_name) ||
            rc_text_equal(finish->name, material->name))
            return stage->params->quality >= (finish->environment_map ? RC_QUALITY_ENHANCED : RC_QUALITY_HIGH)
                       ? finish
                       : NULL;
    return NULL;
}

bool rc_reflections_wanted(const rc_stage *stage)
{
    for (size_t i = 0; i < stage->mesh->material_count; i++)
        if (finish_of(stage, &stage->mesh->materials[i]))
            return true;
    return false;
}

/* A facet from GGX's distribution, less its far tail, which one ray in a pixel would turn into sparkle. */
static rc_vec3 facet_normal(rc_vec3 normal, double roughness, int x, int y)
{
    if (roughness == 0)
        return normal;
    rc_random random = {(uint64_t)(y / 4) << 32 | (uint64_t)(x / 4)};
    const int place = RC_PATTERN_PLACE(x, y);
    const double area = 0.75 * (place + rc_random_uniform(&random, 0, 1)) / RC_PATTERN_PLACES;
    const double slope = roughness * roughness * sqrt(area / (1 - area)),
                 angle = 2.39996323 * place + rc_random_uniform(&random, 0, 0.8);
    const rc_vec3 first =
        rc_vec3_unit(rc_vec3_cross(normal, fabs(normal.z) < 0.9 ? (rc_vec3){0, 0, 1} : (rc_vec3){0, 1, 0}));
    const rc_vec3 lean = rc_vec3_add(rc_vec3_scale(first, cosf((float)angle)),
                                     rc_vec3_scale(rc_vec3_cross(normal, first), sinf((float)angle)));
    return rc_vec3_unit(rc_vec3_add(normal, rc_vec3_scale(lean, slope)));
}

static rc_vec3 bounced(rc_vec3 direction, rc_vec3 normal)
{
    return rc_vec3_sub(direction, rc_vec3_scale(normal, 2 * rc_vec3_dot(direction, normal)));
}

static rc_vec3 world_from_view(const rc_camera *camera, rc_vec3 v)
{
    return rc_vec3_add(rc_vec3_scale(camera->right, v.x),
                       rc_vec3_add(rc_vec3_scale(camera->up, v.y), rc_vec3_scale(camera->forward, v.z)));
}

static source find_source(const reflecting *work, const rc_finish *finish, int x, int y)
{
    const rc_screen *screen = work->screen;
    const rc_vec3 point_m = rc_screen_view(screen, x, y), sight = rc_vec3_unit(point_m);
    const rc_vec3 normal = rc_vec3_from_floats(screen->pixels[rc_screen_index(screen, x, y)].normal);
    rc_vec3 direction = bounced(sight, facet_normal(normal, finish->roughness, x, y));
    if (rc_vec3_dot(direction, normal) < 0)
        direction = bounced(direction, normal);

    /* Schlick's Fresnel term, which a rough surface keeps from reaching 1. */
    const double m = rc_clamp(1 + rc_vec3_dot(sight, normal), 0, 1),
                 grazing = rc_max(1 - finish->roughness, finish->reflectance);
    const rc_fog *fog = &work->stage->lighting->environment.fog;
    source found = {
        .face = ON_SCREEN,
        .share = (float)(finish->reflectance + (grazing - finish->reflectance) * m * m * m * m * m),
        .fog = fog->end_m > fog->start_m
                   ? (float)rc_clamp((point_m.z - fog->start_m) / (fog->end_m - fog->start_m), 0, 1)
                   : 0};
    rc_vec2 pixel;
    const rc_vec3 lifted = rc_vec3_add(point_m, rc_vec3_scale(normal, point_m.z / screen->camera->focal_px));
    const double shift = finish->roughness > 0
                             ? (RC_PATTERN_PLACE(x, y) * 7 % RC_PATTERN_PLACES + 0.5) / RC_PATTERN_PLACES
                             : 0.5;
    if (finish->environment_map || !rc_screen_march(&pixel, screen, lifted, direction, shift)) {
        const rc_camera *camera = screen->camera;
        const rc_probe_place place =
            rc_probes_find(&work->probes, rc_vec3_add(camera->eye_m, world_from_view(camera, point_m)),
                           world_from_view(camera, direction));
        found.face = place.face;
        pixel = place.pixel;
    }
    found.x = (float)pixel.x;
    found.y = (float)pixel.y;
    return found;
}

/* `layer` is a light, or RC_MAX_LIGHTS for all of them. */
static const rc_image *layer_of(const rc_rendering *rendering, size_t layer)
{
    return layer < RC_MAX_LIGHTS ? &rendering->solos[layer] : &rendering->linear;
}

static void copy_from(float *out, const reflecting *work, const rc_image *picture, size_t layer,
                      const source *from)
{
    if (from->face == ON_SCREEN) {
        const int x = (int)rc_clamp(from->x, 0, picture->width - 1),
                  y = (int)rc_clamp(from->y, 0, picture->height - 1);
        memcpy(out, rc_image_at(picture, x, y), 3 * sizeof *out);
        return;
    }
    const rc_image *face =
        layer_of(&work->probes.faces[from->face / RC_CUBE_FACES][from->face % RC_CUBE_FACES], layer);
    const double x = rc_clamp(from->x - 0.5, 0, RC_PROBE_SIZE - 1.001),
                 y = rc_clamp(from->y - 0.5, 0, RC_PROBE_SIZE - 1.001);
    const float across = (float)(x - (int)x), down = (float)(y - (int)y);
    const float *top = rc_image_at(face, (int)x, (int)y), *bottom = rc_image_at(face, (int)x, (int)y + 1);
    for (int c = 0; c < 3; c++)
        out[c] = (1 - down) * (top[c] + across * (top[c + 3] - top[c])) +
                 down * (bottom[c] + across * (bottom[c + 3] - bottom[c]));
}

static void reflect_layer(const reflecting *work, const rc_image *picture, size_t layer)
{
    const rc_rect used = work->screen->used;
    const size_t first = rc_screen_index(work->screen, 0, used.y0),
                 end = rc_screen_index(work->screen, 0, used.y1);
#pragma omp parallel for schedule(dynamic, 16384)
    for (size_t i = first; i < end; i++)
        if (work->sources[i].share > 0)
            copy_from(work->copies.values + 3 * i, work, picture, layer, &work->sources[i]);
    for (int pass = 0; pass < 2; pass++) /* once leaves a small, bright lamp as speckle */
        rc_screen_smooth(&work->copies, &work->scratch, work->screen, work->rough);
    const rc_lighting *lighting = work->stage->lighting;
    const rc_linear_rgb fog = layer < RC_MAX_LIGHTS ? (rc_linear_rgb){0} : lighting->environment.fog.colour;
    const float haze[3] = {(float)(fog.r * lighting->exposure), (float)(fog.g * lighting->exposure),
                           (float)(fog.b * lighting->exposure)};
#pragma omp parallel for schedule(dynamic, 16384)
    for (size_t i = first; i < end; i++) {
        const source *from = &work->sources[i];
        for (size_t c = 0; from->share > 0 && c < 3; c++) {
            const float seen = (1 - from->fog) * work->copies.values[3 * i + c] + from->fog * haze[c];
            picture->values[3 * i + c] += from->share * (seen - picture->values[3 * i + c]);
        }
    }
}

static rc_status prepare(reflecting *work, rc_arena *arena, rc_error *err)
{
    const rc_mesh *mesh = work->stage->mesh;
    const rc_camera *camera = work->screen->camera;
    RC_ALLOC(work->finishes, arena, mesh->material_count, err);
    RC_ALLOC(work->rough, arena, mesh->material_count, err);
    for (size_t i = 0; i < mesh->material_count; i++) {
        work->finishes[i] = finish_of(work->stage, &mesh->materials[i]);
        work->rough[i] = work->finishes[i] && work->finishes[i]->roughness > 0;
    }
    work->copies = work->scratch = (rc_image){camera->width, camera->height, 3, NULL};
    RC_ALLOC(work->sources, arena, rc_image_pixels(&work->copies), err);
    RC_ALLOC(work->copies.values, arena, 3 * rc_image_pixels(&work->copies), err);
    RC_ALLOC(work->scratch.values, arena, 3 * rc_image_pixels(&work->copies), err);
    return rc_probes_capture(&work->probes, arena, work->stage, err);
}

static void find_sources(const reflecting *work)
{
    const rc_screen *screen = work->screen;
#pragma omp parallel for schedule(dynamic, 8)
    for (int y = screen->used.y0; y < screen->used.y1; y++)
        for (int x = screen->used.x0; x < screen->used.x1; x++) {
            const size_t i = rc_screen_index(screen, x, y);
            const rc_finish *finish =
                screen->pixels[i].depth_m > 0 ? work->finishes[screen->pixels[i].material] : NULL;
            if (finish)
                work->sources[i] = find_source(work, finish, x, y);
        }
}

rc_status rc_reflect(rc_rendering *out, rc_arena *arena, const rc_stage *stage, const rc_screen *screen,
                     rc_error *err)
{
    reflecting work = {.stage = stage, .screen = screen};
    const rc_status status = prepare(&work, arena, err);
    if (status == RC_OK) {
        find_sources(&work);
        for (size_t layer = 0; layer <= RC_MAX_LIGHTS; layer++)
            if (layer_of(out, layer)->values)
                reflect_layer(&work, layer_of(out, layer), layer);
    }
    rc_probes_free(&work.probes);
    return status;
}
