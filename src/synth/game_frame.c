/* One screenshot of the game: V under the planted calibration, with the flaws that were asked for. */
#include "scene/mesh.h"
#include "synth/plan.h"

#define BLOOM_SIGMA 0.012 /* of the screen's height */

typedef struct {
    const rc_synth_plan *plan;
    const double *flaws;
    rc_synth_capture capture;
    rc_arena arena;
    rc_mesh cast, v;
    rc_lighting lighting;
    rc_rendering drawn, diffuse, albedo;
} take;

static void set_lighting(take *shot, bool last)
{
    const rc_synth_params *params = shot->plan->params;
    const rc_synth_result *planted = shot->plan->planted;
    rc_calibration turned = planted->truth;
    turned.yaw_offset_deg -= shot->capture.body_turn_deg;
    rc_lighting_from_rig(&shot->lighting, &planted->rig, &turned, params->switches, &shot->capture.camera);
    shot->lighting.ambient = params->ambient;
    shot->lighting.exposure *= last ? 1 - params->fade : 1;
}

/* Narrows the camera to the columns that V and her bloom cover, and returns the first of them. */
static int narrow_to_v(take *shot)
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
    const double margin =
        3 + (shot->flaws[RC_FLAW_BLOOM] > 0 ? 3 * BLOOM_SIGMA * shot->plan->params->size[1] : 0);
    const int first = (int)rc_max(left - margin, 0);
    camera->width = (int)rc_min(right + margin, camera->width) - first;
    camera->centre_px.x -= first;
    return first;
}

/* Draws the skin twice more, without its highlights and without its lights. V's other materials are left
 * black. */
static rc_status scatter(take *shot, rc_render_params params, double pixels_per_mm, rc_error *err)
{
    for (rc_material *material = shot->v.materials; material < shot->v.materials + shot->v.material_count;
         material++)
        if (!rc_synth_is_skin(material))
            material->albedo = (rc_linear_rgb){0};
    params.outputs = RC_RENDER_LINEAR;
    params.material = RC_MATERIAL_LAMBERT;
    RC_TRY(rc_render(&shot->diffuse, &shot->v, &shot->lighting, &params, err));
    const rc_lighting even = {.ambient = 1, .exposure = 1, .camera = shot->lighting.camera};
    params.quality = RC_QUALITY_FAITHFUL;
    RC_TRY(rc_render(&shot->albedo, &shot->v, &even, &params, err));
    return rc_synth_add_scatter(&shot->drawn.linear, &shot->diffuse.linear, &shot->albedo.linear,
                                shot->flaws[RC_FLAW_SCATTER] * pixels_per_mm, err);
}

static rc_status draw_v(take *shot, rc_error *err)
{
    const rc_camera *camera = &shot->lighting.camera;
    const double *flaws = shot->flaws;
    const int *screen = shot->plan->params->size;
    rc_render_params params = rc_render_defaults();
    params.outputs = RC_RENDER_LINEAR | RC_RENDER_COVERAGE;
    params.quality = shot->plan->params->quality;
    params.samples = shot->plan->params->samples;
    params.gloss_stops = flaws[RC_FLAW_GLOSS];
    RC_TRY(rc_render(&shot->drawn, &shot->v, &shot->lighting, &params, err));

    const double distance_m =
        rc_vec3_length(rc_vec3_sub(rc_synth_face_place(&shot->v).between_eyes_m, camera->eye_m));
    const double pixels_per_mm = camera->focal_px / (1000 * distance_m);
    rc_image *linear = &shot->drawn.linear;
    if (flaws[RC_FLAW_SCATTER] > 0)
        RC_TRY(scatter(shot, params, pixels_per_mm, err));
    if (flaws[RC_FLAW_MAKEUP] > 0) {
        rc_vec2 landmarks[RC_FACE_LANDMARK_COUNT];
        rc_synth_project_landmarks(landmarks, &shot->v, camera);
        rc_synth_add_makeup(linear, landmarks, flaws[RC_FLAW_MAKEUP]);
    }
    if (flaws[RC_FLAW_GLOW] > 0)
        RC_TRY(rc_synth_add_glow(&shot->drawn, pixels_per_mm, flaws[RC_FLAW_GLOW], err));
    if (flaws[RC_FLAW_BLOOM] > 0)
        RC_TRY(rc_synth_add_bloom(linear, BLOOM_SIGMA * screen[1], flaws[RC_FLAW_BLOOM], err));
    if (flaws[RC_FLAW_VIGNETTE] > 0)
        rc_synth_add_vignette(linear, camera->centre_px, hypot(screen[0], screen[1]) / 2,
                              flaws[RC_FLAW_VIGNETTE]);
    return RC_OK;
}

static rc_status draw_backdrop(rc_frame *out, const take *shot, const uint8_t black[3], rc_error *err)
{
    const rc_camera *camera = &shot->capture.camera;
    const int *screen = shot->plan->params->size;
    RC_TRY(rc_frame_create(out, camera->width, camera->height, RC_SAMPLE_U8, err));
    const int x0 = (int)lround(camera->centre_px.x - screen[0] / 2.0),
              y0 = (int)lround(camera->centre_px.y - screen[1] / 2.0);
    if (rc_synth_has_menu(shot->plan->params))
        rc_synth_draw_menu(out, (rc_rect){x0, y0, x0 + screen[0], y0 + screen[1]},
                           rc_pixel_from_point(camera, shot->lighting.focus_m).x);
    else
        rc_synth_fill(out, out->window, black);
    return RC_OK;
}

static rc_status shoot(rc_frame *out, take *shot, int index, int burst_index, rc_error *err)
{
    const rc_synth_plan *plan = shot->plan;
    const rc_synth_params *params = plan->params;
    RC_TRY(rc_synth_cast_for_game(&shot->cast, plan, shot->capture.blink, err));
    RC_TRY(rc_synth_dress(&shot->v, &shot->arena, shot->cast.vertices ? &shot->cast : &plan->game_v, plan,
                          true, err));
    rc_synth_pose_head(&shot->v, shot->capture.idle);
    set_lighting(shot, index + 1 == plan->planted->capture_count && burst_index + 1 == params->burst);
    RC_TRY(rc_synth_reshade(&shot->v, &shot->lighting, &shot->arena, plan, err));

    rc_layer layer = {
        .drawn = &shot->drawn,
        .x = narrow_to_v(shot),
        .grade = plan->game_grade ? plan->game_grade : plan->studio_grade,
        .grain_codes = shot->flaws[RC_FLAW_GRAIN],
        .grain_seed =
            rc_synth_random(params->seed, RC_DRAW_GRAIN, index * RC_SYNTH_MAX_BURST + burst_index).state,
    };
    rc_grade_pixels(layer.black, layer.grade, (const float[3]){0}, 1, 1);
    RC_TRY(draw_v(shot, err));
    RC_TRY(draw_backdrop(out, shot, layer.black, err));
    RC_TRY(rc_synth_compose(out, &layer, err));
    if (shot->flaws[RC_FLAW_SHARPEN] > 0)
        RC_TRY(rc_synth_sharpen(out, shot->flaws[RC_FLAW_SHARPEN], err));
    if (params->gamma != 1 || params->limited_range)
        rc_synth_misencode(out, params->gamma, params->limited_range);
    return RC_OK;
}

rc_status rc_synth_game_frame(rc_frame *out, const rc_synth_plan *plan, int index, int burst_index,
                              rc_error *err)
{
    *out = (rc_frame){0};
    take shot = {
        .plan = plan, .flaws = plan->planted->flaws, .capture = rc_synth_restage(plan, index, burst_index)};
    const rc_status status = shoot(out, &shot, index, burst_index, err);
    rc_rendering_free(&shot.drawn);
    rc_rendering_free(&shot.diffuse);
    rc_rendering_free(&shot.albedo);
    rc_arena_free(&shot.cast.arena);
    rc_arena_free(&shot.arena);
    if (status != RC_OK)
        rc_frame_free(out);
    return status;
}
