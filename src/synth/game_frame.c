/* One screenshot of the game: V under the planted calibration, with the flaws that were asked for. */
#include "synth/plan.h"

#include <stdio.h>
#include <string.h>

#define BURST_SWAY_DEG 0.8 /* between the frames of a burst */
static const rc_linear_rgb typical_skin = {0.26, 0.15, 0.12};

typedef struct {
    const rc_synth_plan *plan;
    const double *flaws;
    rc_mesh v;
    rc_lighting lighting;
    rc_rendering drawn;
} take;

rc_status rc_synth_project_landmarks(rc_landmarks *out, rc_arena *arena, const rc_mesh *mesh,
                                     const rc_camera *camera, rc_error *err)
{
    RC_ALLOC(out->items, arena, mesh->landmark_count, err);
    out->count = mesh->landmark_count;
    for (size_t i = 0; i < out->count; i++) {
        memcpy(out->items[i].name, mesh->landmarks[i].name, RC_NAME_SIZE);
        out->items[i].at = rc_pixel_from_point(camera, mesh->landmarks[i].position_m);
    }
    return RC_OK;
}

/* As in the Studio, V's turn is the camera's orbit and an opposite turn of the rig. */
static void set_lighting(take *shot, const rc_synth_capture *capture, bool menu)
{
    const rc_synth_params *params = shot->plan->params;
    const rc_synth_result *planted = shot->plan->planted;
    rc_view view = rc_view_from_page(capture->page, planted->rig.head_slot_m);
    view.orbit_deg = planted->true_turns_deg[capture->index];
    rc_camera camera = rc_camera_from_view(&view, params->size[0], params->size[1]);
    if (menu) {
        rc_random random = rc_synth_random(params->seed, RC_DRAW_FRAMING, capture->index);
        /* The camera steps aside, so V is also seen from a few degrees further to her left. */
        const double height_m = view.distance_m * camera.height / camera.focal_px;
        camera.eye_m = rc_vec3_add(
            camera.eye_m, rc_vec3_scale(camera.right, height_m * rc_random_uniform(&random, 0.12, 0.21)));
        camera.eye_m.y += height_m * rc_random_uniform(&random, -0.01, 0.02);
    }
    rc_calibration turned = planted->truth;
    turned.yaw_offset_deg -= view.orbit_deg;
    rc_lighting_from_rig(&shot->lighting, &planted->rig, &turned, params->switches, &camera);
    shot->lighting.ambient = params->ambient;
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
static void shift_light_colours(take *shot)
{
    const double spread = shot->flaws[RC_FLAW_LIGHT_COLOUR];
    for (size_t i = 0; i < shot->lighting.light_count; i++) {
        const rc_group group = rc_light_group(shot->plan->planted->rig.lights[i].name);
        rc_random random = rc_synth_random(shot->plan->params->seed, RC_DRAW_LIGHT_COLOUR, (int)group);
        rc_light *light = &shot->lighting.lights[i];
        const double before = luminance_on_skin(light->colour);
        light->colour.r *= exp(spread * rc_random_normal(&random));
        light->colour.g *= exp(spread * rc_random_normal(&random));
        light->colour.b *= exp(spread * rc_random_normal(&random));
        if (before > 0)
            light->candela *= before / luminance_on_skin(light->colour);
    }
}

/* Cooler or warmer, by the seed. */
static void tint_skin(take *shot)
{
    rc_random random = rc_synth_random(shot->plan->params->seed, RC_DRAW_TINT, 0);
    const double warmth = shot->flaws[RC_FLAW_TINT] * (rc_random_bits(&random) % 2 ? 0.5 : -0.5);
    const rc_linear_rgb tint = {exp(warmth), exp(warmth * rc_random_uniform(&random, -0.6, 0)), exp(-warmth)};
    const double level = luminance_on_skin((rc_linear_rgb){1, 1, 1}) / luminance_on_skin(tint);
    for (rc_material *material = shot->v.materials; material < shot->v.materials + shot->v.material_count;
         material++)
        material->albedo = times(material->albedo, times(tint, (rc_linear_rgb){level, level, level}));
}

/* Of a thumbnail of the face. Shadows are left out, since only a ratio of two of these is used. */
static rc_status face_luminance(double *out, const take *shot, rc_error *err)
{
    enum { WIDTH = 32, HEIGHT = 56, EYE_DISTANCE_PX = 22 };
    const rc_face_place face = rc_synth_face_place(&shot->v);
    rc_lighting lighting = shot->lighting;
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
    RC_TRY(rc_render(&drawn, &shot->v, &lighting, &params, err));
    *out = 0;
    for (const float *rgb = drawn.linear.values; rgb < drawn.linear.values + (ptrdiff_t)3 * WIDTH * HEIGHT;
         rgb += 3)
        *out += rc_luminance(rgb[0], rgb[1], rgb[2]);
    rc_rendering_free(&drawn);
    return RC_OK;
}

/* The face keeps its mean luminance, so the planted exposure is still the truth. */
static rc_status change_colours(take *shot, rc_error *err)
{
    if (shot->flaws[RC_FLAW_TINT] == 0 && shot->flaws[RC_FLAW_LIGHT_COLOUR] == 0)
        return RC_OK;
    double before, after;
    RC_TRY(face_luminance(&before, shot, err));
    tint_skin(shot);
    shift_light_colours(shot);
    RC_TRY(face_luminance(&after, shot, err));
    if (after > 0)
        shot->lighting.exposure *= before / after;
    return RC_OK;
}

/* Narrows the camera to the columns that V covers, and returns the first of them. */
static int crop_to_v(take *shot)
{
    rc_camera *camera = &shot->lighting.camera;
    double left = camera->centre_px.x, right = left;
    for (const rc_vertex *v = shot->v.vertices; v < shot->v.vertices + shot->v.vertex_count; v++) {
        const rc_vec3 point_m = rc_vec3_from_floats(v->position_m);
        if (rc_vec3_dot(rc_vec3_sub(point_m, camera->eye_m), camera->forward) < camera->near_m)
            return 0;
        const double x = rc_pixel_from_point(camera, point_m).x;
        left = rc_min(x, left);
        right = rc_max(x, right);
    }
    const int first = (int)rc_max(left - 2, 0);
    camera->width = (int)rc_min(right + 3, camera->width) - first;
    camera->centre_px.x -= first;
    return first;
}

static rc_status draw_v(take *shot, rc_arena *arena, rc_error *err)
{
    const rc_camera *camera = &shot->lighting.camera;
    rc_render_params params = rc_render_defaults();
    params.outputs = RC_RENDER_LINEAR | RC_RENDER_COVERAGE;
    params.quality = shot->plan->params->quality;
    params.samples = shot->plan->params->samples;
    RC_TRY(rc_render(&shot->drawn, &shot->v, &shot->lighting, &params, err));
    if (shot->flaws[RC_FLAW_MAKEUP] > 0) {
        rc_landmarks landmarks;
        RC_TRY(rc_synth_project_landmarks(&landmarks, arena, &shot->v, camera, err));
        rc_synth_add_makeup(&shot->drawn.linear, &landmarks, shot->flaws[RC_FLAW_MAKEUP]);
    }
    if (shot->flaws[RC_FLAW_GLOW] == 0)
        return RC_OK;
    const double distance_m =
        rc_vec3_length(rc_vec3_sub(rc_synth_face_place(&shot->v).between_eyes_m, camera->eye_m));
    return rc_synth_add_glow(&shot->drawn, camera->focal_px / (1000 * distance_m), shot->flaws[RC_FLAW_GLOW],
                             err);
}

static rc_status shoot(rc_game_shot *out, rc_arena *arena, take *shot, const rc_synth_capture *capture,
                       int burst_index, rc_error *err)
{
    const rc_synth_plan *plan = shot->plan;
    const rc_synth_params *params = plan->params;
    const int serial = capture->index * RC_SYNTH_MAX_BURST + burst_index;
    const bool menu = params->menu || params->imperfect;
    RC_TRY(rc_synth_dress(&shot->v, arena, &plan->game_v, plan, true, err));
    rc_synth_pose(&shot->v, shot->flaws[RC_FLAW_POSE],
                  rc_synth_random(params->seed, RC_DRAW_POSE, capture->index));
    rc_synth_pose(&shot->v, burst_index ? BURST_SWAY_DEG : 0,
                  rc_synth_random(params->seed, RC_DRAW_SWAY, serial));
    set_lighting(shot, capture, menu);
    RC_TRY(change_colours(shot, err));
    RC_TRY(rc_synth_project_landmarks(&out->landmarks, arena, &shot->v, &shot->lighting.camera, err));

    RC_TRY(rc_frame_create(&out->frame, params->size[0], params->size[1], RC_SAMPLE_U8, err));
    if (menu)
        rc_synth_draw_menu(&out->frame,
                           rc_pixel_from_point(&shot->lighting.camera, shot->lighting.focus_m).x);
    rc_layer layer = {.drawn = &shot->drawn,
                      .x = crop_to_v(shot),
                      .grade = plan->game_grade ? plan->game_grade : plan->studio_grade};
    layer.grain_codes = shot->flaws[RC_FLAW_GRAIN];
    layer.grain_seed = rc_synth_random(params->seed, RC_DRAW_GRAIN, serial).state;
    RC_TRY(draw_v(shot, arena, err));
    return rc_synth_compose(&out->frame, &layer, err);
}

rc_status rc_synth_game_shot(rc_game_shot *out, rc_arena *arena, const rc_synth_plan *plan,
                             const rc_synth_capture *capture, int burst_index, rc_error *err)
{
    *out = (rc_game_shot){0};
    take shot = {.plan = plan, .flaws = plan->planted->flaws};
    const rc_status status = shoot(out, arena, &shot, capture, burst_index, err);
    rc_rendering_free(&shot.drawn);
    if (status != RC_OK)
        rc_frame_free(&out->frame);
    return status;
}
