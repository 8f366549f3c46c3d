#include "plate.h"

#include <rigcal/render.h>

#include "base/parallel.h"
#include "capture/find/votes.h"
#include "sitter.h"
#include <rigcal/rig.h>
#include <string.h>

enum { PLATES_TO_A_HEAD = 10 };

typedef struct {
    rc_plate *plates;
    size_t count;
    rc_rig rig;
} studio;

static rc_camera aim(const rc_sitter *sitter, double turn_deg, bool unwrapped, rc_random *random)
{
    const rc_vec3 eyes = rc_vec3_scale(rc_vec3_add(sitter->marks[0], sitter->marks[1]), 0.5);
    rc_view view = {
        .target_m = {0, eyes.y - 0.04, eyes.z + 0.03}, .orbit_deg = turn_deg, .vertical_fov_deg = 15};
    view.distance_m = rc_random_factor(random, 0.8, 2.5);
    view.elevation_deg = unwrapped ? 0 : 6 * rc_random_normal(random);
    rc_camera camera = rc_camera_from_view(&view, RC_PLATE_SIDE, RC_PLATE_SIDE);
    camera.focal_px = RC_PLATE_FACE_PX * view.distance_m / 0.105;
    return camera;
}

static double total_lux(const rc_lighting *lighting)
{
    double lux = 0;
    for (size_t i = 0; i < lighting->light_count; i++)
        lux += rc_light_illuminance(&lighting->lights[i], lighting->focus_m);
    return lux;
}

/* The creator's rig, far out of calibration; or, as at a mirror, lamps of any colour from anywhere. */
static void light(rc_lighting *lighting, const rc_rig *rig, const rc_camera *camera, double turn_deg,
                  rc_random *random)
{
    const bool creator = rc_random_chance(random, 0.7);
    rc_calibration table = rc_calibration_shipped(rig);
    table.yaw_offset_deg =
        rc_random_within(random, creator ? 35 : 80) - (rc_random_chance(random, 0.8) ? turn_deg : 0);
    for (size_t i = 0; i < rig->light_count; i++)
        table.gains[i] *= exp((creator ? 0.6 : 1.1) * rc_random_normal(random));
    rc_lighting_from_rig(lighting, rig, &table, (rc_switches){0}, camera);
    for (size_t i = 0; i < lighting->light_count; i++) {
        rc_light *lamp = &lighting->lights[i];
        lamp->casts = rc_light_group(rig->lights[i].name) == RC_GROUP_KEY
                          ? rc_random_chance(random, 0.85)
                          : lamp->casts && rc_random_chance(random, 0.3);
        if (!creator) {
            const rc_vec3 from_head = rc_vec3_sub(lamp->position_m, rig->head_slot_m);
            lamp->position_m.y += rc_random_within(random, 0.6) * rc_vec3_length(from_head);
            lamp->axis = rc_vec3_unit(rc_vec3_sub(rig->head_slot_m, lamp->position_m));
            lamp->colour.r = rc_random_factor(random, 0.3, 1);
            lamp->colour.g = rc_random_factor(random, 0.3, 1);
            lamp->colour.b = rc_random_factor(random, 0.3, 1);
        }
    }
    lighting->ambient = total_lux(lighting) / RC_PI * rc_random_factor(random, 0.001, 0.04);
}

/* Red where it is skin, in an even light. */
static rc_status draw_skin(rc_rendering *out, rc_sitter *sitter, const rc_camera *camera, rc_error *err)
{
    rc_mesh *mesh = &sitter->mesh;
    mesh->colours = NULL;
    for (rc_material *material = mesh->materials; material < mesh->materials + mesh->material_count;
         material++) {
        const bool skin = rc_material_is(material, "skin") || rc_material_is(material, "eyes");
        material->albedo = (rc_linear_rgb){skin, 0, 0};
        if (skin)
            material->texture = (rc_texture){0};
    }
    const rc_lighting even = {.ambient = 1, .exposure = 1, .camera = *camera};
    rc_render_params params = rc_render_defaults();
    params.material = RC_MATERIAL_LAMBERT;
    params.shadows = false;
    return rc_render(out, mesh, &even, &params, err);
}

/* Exposes for the face, and rolls the highlights off. */
static void develop(rc_plate *plate, const rc_rendering *lit, const rc_rendering *skin, rc_random *random)
{
    double sum = 1e-9, count = 1e-9;
    for (int y = RC_PLATE_SIDE / 3; y < RC_PLATE_SIDE * 2 / 3; y++) {
        for (int x = RC_PLATE_SIDE / 3; x < RC_PLATE_SIDE * 2 / 3; x++) {
            const float *c = rc_image_at(&lit->linear, x, y);
            sum += rc_luminance(c[0], c[1], c[2]);
            count += *rc_image_at(&lit->coverage, x, y);
        }
    }
    const double exposure = rc_random_factor(random, 0.08, 1.2) * count / sum;
    for (int y = 0; y < RC_PLATE_SIDE; y++) {
        for (int x = 0; x < RC_PLATE_SIDE; x++) {
            uint8_t *pixel = plate->pixels[y][x];
            for (int c = 0; c < 3; c++) {
                const double value = rc_clamp(exposure * rc_image_at(&lit->linear, x, y)[c], 0, 1e3);
                pixel[c] = (uint8_t)(255 * sqrt(value / (1 + value)) + 0.5);
            }
            const float coverage = *rc_image_at(&lit->coverage, x, y);
            const bool bare = coverage == 1 && *rc_image_at(&skin->linear, x, y) > 0.1f;
            pixel[3] = bare ? RC_PLATE_SKIN : (uint8_t)(RC_PLATE_COVERED * coverage);
        }
    }
}

static rc_status draw_plate(rc_plate *plate, const rc_mesh *head, bool unwrapped, const rc_rig *rig,
                            rc_random *random, rc_error *err)
{
    plate->is_face = !unwrapped && rc_random_chance(random, 0.975);
    plate->turn_deg = plate->is_face ? rc_random_within(random, rc_random_chance(random, 0.6) ? 46 : 60)
                      : unwrapped    ? 0
                                     : rc_random_uniform(random, 110, 250);
    rc_sitter sitter;
    rc_rendering lit = {0}, skin = {0};
    rc_status status = rc_sitter_make(&sitter, head, unwrapped, random, err);
    const rc_camera camera = aim(&sitter, plate->turn_deg, unwrapped, random);
    rc_lighting lighting;
    light(&lighting, rig, &camera, plate->turn_deg, random);
    if (unwrapped)
        lighting.ambient = rc_random_factor(random, 0.08, 1.5) * total_lux(&lighting) / RC_PI;
    const rc_render_params params = {.outputs = RC_RENDER_LINEAR | RC_RENDER_COVERAGE,
                                     .material = unwrapped ? RC_MATERIAL_LAMBERT : RC_MATERIAL_STANDARD,
                                     .shadows = !unwrapped,
                                     .samples = 4,
                                     .shadow_map_size = 512};
    if (status == RC_OK)
        status = rc_render(&lit, &sitter.mesh, &lighting, &params, err);
    if (status == RC_OK)
        status = draw_skin(&skin, &sitter, &camera, err);
    if (status == RC_OK)
        develop(plate, &lit, &skin, random);
    for (int k = 0; k < RC_FACE_LANDMARK_COUNT; k++)
        plate->landmarks_px[k] = rc_pixel_from_point(&camera, sitter.marks[k]);
    rc_rendering_free(&lit);
    rc_rendering_free(&skin);
    rc_arena_free(&sitter.mesh.arena);
    return status;
}

static rc_status draw_head(void *context, size_t index, rc_error *err)
{
    const studio *s = context;
    rc_random random = {0x706c617465 + index};
    rc_mesh head;
    rc_head_params params = rc_head_random(rc_random_bits(&random));
    params.texture_size = 256;
    params.variety = 1.5; /* the sitter adds her own */
    if (rc_random_chance(&random, 0.25))
        params.hair = rc_random_chance(&random, 0.5) ? RC_HAIR_NONE : RC_HAIR_TIED;
    rc_status status = rc_head_build_from(&head, &params, s->rig.head_slot_m, err);
    const double unwrapped_share = params.blink > 0.7 ? 0.2 : 0.035; /* textures often show closed lids */
    for (size_t i = index * PLATES_TO_A_HEAD;
         status == RC_OK && i < s->count && i / PLATES_TO_A_HEAD == index; i++)
        status = draw_plate(&s->plates[i], &head, rc_random_chance(&random, unwrapped_share), &s->rig,
                            &random, err);
    rc_arena_free(&head.arena);
    return status;
}

rc_status rc_plates_draw(rc_plate *plates, size_t count, rc_error *err)
{
    studio s = {.plates = plates, .count = count};
    RC_TRY(rc_rig_load(&s.rig, "female", err));
    return rc_parallel_for((count + PLATES_TO_A_HEAD - 1) / PLATES_TO_A_HEAD, draw_head, &s, err);
}
