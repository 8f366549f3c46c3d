/* The order of the passes, and the pictures that they fill. */
#include "render/passes/reflect.h"

const char *const rc_material_names[] = {"standard", "lambert", NULL};
const char *const rc_quality_names[] = {"faithful", "enhanced", "high", "ultra", NULL};

/* How far occlusion reaches where a setup does not say: about a nose, and about a doorway. */
static const double HEAD_OCCLUSION_M = 0.04, STREET_OCCLUSION_M = 0.8;

rc_render_params rc_render_defaults(void)
{
    return (rc_render_params){RC_RENDER_FIELDS};
}

static rc_status check_params(const rc_render_params *params, const rc_camera *camera, rc_error *err)
{
    if (params->samples != 1 && params->samples != RC_MAX_SAMPLES)
        return rc_fail(err, RC_ERR_USAGE, "a pixel takes 1 or 4 samples, not %d", params->samples);
    if (params->shadow_map_size < 512 || params->shadow_map_size > 2048 || params->shadow_map_size % RC_STRIP)
        return rc_fail(err, RC_ERR_USAGE, "a shadow map is a multiple of 4 from 512 to 2048 wide, not %d",
                       params->shadow_map_size);
    if ((params->outputs & RC_RENDER_GRADED) && !params->grade)
        return rc_fail(err, RC_ERR_USAGE, "a graded picture needs a grade");
    if (rc_min_int(camera->width, camera->height) < 1 ||
        rc_max_int(camera->width, camera->height) > RC_MAX_IMAGE_SIDE)
        return rc_fail(err, RC_ERR_LIMIT, "a picture is 1 to %d pixels a side, not %d x %d",
                       RC_MAX_IMAGE_SIDE, camera->width, camera->height);
    return RC_OK;
}

/* Tiles write only where the mesh shows, so the rest is filled first, unless it is black. */
static void fill(void *picture, const rc_camera *camera, const void *pixel, size_t pixel_size)
{
    static const float black[3];
    if (!picture || memcmp(pixel, black, pixel_size) == 0)
        return;
    const size_t row_size = pixel_size * (size_t)camera->width;
    for (size_t at = 0; at < row_size; at += pixel_size)
        memcpy((char *)picture + at, pixel, pixel_size);
#pragma omp parallel for
    for (int y = 1; y < camera->height; y++)
        memcpy((char *)picture + row_size * (size_t)y, picture, row_size);
}

static void fill_backdrop(rc_rendering *out, const rc_stage *stage)
{
    const rc_lighting *lighting = stage->lighting;
    const rc_linear_rgb backdrop = lighting->environment.backdrop;
    const float exposure = (float)lighting->exposure;
    const float linear[3] = {(float)backdrop.r * exposure, (float)backdrop.g * exposure,
                             (float)backdrop.b * exposure};
    uint8_t codes[3] = {0};
    if (out->graded.samples)
        rc_grade_pixels(codes, stage->params->grade, linear, 1, 1);
    fill(out->linear.values, &lighting->camera, linear, sizeof linear);
    fill(out->graded.samples, &lighting->camera, codes, sizeof codes);
}

static rc_status create_outputs(rc_rendering *out, const rc_stage *stage, unsigned outputs, rc_error *err)
{
    const int width = stage->lighting->camera.width, height = stage->lighting->camera.height;
    if (outputs & RC_RENDER_GRADED)
        RC_TRY(rc_frame_create(&out->graded, width, height, RC_SAMPLE_U8, err));
    if (outputs & RC_RENDER_LINEAR)
        RC_TRY(rc_image_create(&out->linear, width, height, 3, err));
    if (outputs & RC_RENDER_COVERAGE)
        RC_TRY(rc_image_create(&out->coverage, width, height, 1, err));
    for (size_t i = 0; (outputs & RC_RENDER_SOLOS) && i < stage->lighting->light_count; i++)
        if (!(stage->params->skipped_solos & rc_light_bit(i)))
            RC_TRY(rc_image_create(&out->solos[i], width, height, 3, err));
    fill_backdrop(out, stage);
    return RC_OK;
}

static rc_status grade_afterward(rc_rendering *out, const rc_render_params *params, rc_error *err)
{
    const rc_image *linear = &out->linear;
    RC_TRY(rc_frame_create(&out->graded, linear->width, linear->height, RC_SAMPLE_U8, err));
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < linear->height; y++)
        rc_grade_pixels(rc_frame_at(&out->graded, 0, y), params->grade, rc_image_at(linear, 0, y),
                        (size_t)linear->width, 1);
    if (!(params->outputs & RC_RENDER_LINEAR))
        rc_image_free(&out->linear);
    return RC_OK;
}

/* What one picture owns while it is drawn. */
typedef struct {
    rc_arena arena;
    rc_stage stage;
    rc_screen screen;
    rc_tracer *everything, *objects;
} workspace;

static bool occlusion_wanted(const rc_stage *stage)
{
    const rc_quality quality = stage->params->quality;
    /* Traced, every light has a shadow of its own, so occlusion is left with the room and the baked light. */
    return stage->params->shadows &&
           (quality == RC_QUALITY_HIGH ||
            (quality == RC_QUALITY_ULTRA && (stage->has_room_light || stage->lighting->environment.prelit)));
}

static rc_status prepare_rays(workspace *work, rc_error *err)
{
    rc_stage *stage = &work->stage;
    RC_TRY(rc_tracer_create(&work->everything, stage->mesh,
                            (rc_triangle_list){.count = stage->mesh->triangle_count}, err));
    if (stage->lighting->environment.prelit)
        RC_TRY(rc_tracer_create(&work->objects, stage->mesh, stage->object_triangles, err));
    stage->shadow_tracer = work->objects ? work->objects : work->everything;
    return RC_OK;
}

static rc_status find_occlusion(workspace *work, rc_error *err)
{
    const rc_lighting *lighting = work->stage.lighting;
    const rc_environment *environment = &lighting->environment;
    const double radius_m = environment->occlusion_radius_m > 0 ? environment->occlusion_radius_m
                            : environment->prelit               ? STREET_OCCLUSION_M
                                                                : HEAD_OCCLUSION_M;
    rc_image openness = {lighting->camera.width, lighting->camera.height, 1, NULL}, scratch = openness;
    RC_ALLOC(openness.values, &work->arena, rc_image_pixels(&openness), err);
    RC_ALLOC(scratch.values, &work->arena, rc_image_pixels(&openness), err);
    fill(openness.values, &lighting->camera, &(float){1}, sizeof(float));
    RC_TRY(rc_screen_draw(&work->screen, &work->arena, &work->stage,
                          &(rc_traced_occlusion){work->everything, (float)radius_m, &openness}, err));
    if (!work->everything)
        rc_screen_gtao(&openness, &work->screen, radius_m);
    rc_screen_smooth(&openness, &scratch, &work->screen, NULL);
    work->stage.openness = openness;
    return RC_OK;
}

static rc_status run_passes(rc_rendering *out, workspace *work, rc_error *err)
{
    rc_stage *stage = &work->stage;
    const rc_render_params *params = stage->params;
    const bool reflects = rc_reflections_wanted(stage),
               graded_last = reflects && (params->outputs & RC_RENDER_GRADED);
    RC_TRY(create_outputs(
        out, stage, graded_last ? (params->outputs ^ RC_RENDER_GRADED) | RC_RENDER_LINEAR : params->outputs,
        err));
    RC_TRY(rc_stage_place(stage, &work->arena, err));
    RC_TRY(rc_stage_light(stage, &work->arena, err));
    if (params->quality == RC_QUALITY_ULTRA && params->shadows)
        RC_TRY(prepare_rays(work, err));
    if (occlusion_wanted(stage))
        RC_TRY(find_occlusion(work, err));
    else if (reflects)
        RC_TRY(rc_screen_draw(&work->screen, &work->arena, stage, &(rc_traced_occlusion){0}, err));
#pragma omp parallel for schedule(dynamic)
    for (int tile = 0; tile < stage->bins.columns * stage->bins.rows; tile++)
        if (rc_bins_list(&stage->bins, tile).count)
            RC_LANES_PICK(rc_draw_tile)(out, stage, tile);
    if (reflects)
        RC_TRY(rc_reflect(out, &work->arena, stage, &work->screen, err));
    return graded_last ? grade_afterward(out, params, err) : RC_OK;
}

rc_status rc_render(rc_rendering *out, const rc_mesh *mesh, const rc_lighting *lighting,
                    const rc_render_params *params, rc_error *err)
{
    *out = (rc_rendering){0};
    RC_TRY(check_params(params, &lighting->camera, err));
    workspace work = {.stage = {.mesh = mesh, .lighting = lighting, .params = params}};
    const rc_status status = run_passes(out, &work, err);
    rc_tracer_free(work.everything);
    rc_tracer_free(work.objects);
    rc_arena_free(&work.arena);
    if (status != RC_OK)
        rc_rendering_free(out);
    return status;
}

void rc_rendering_free(rc_rendering *rendering)
{
    rc_frame_free(&rendering->graded);
    rc_image_free(&rendering->linear);
    rc_image_free(&rendering->coverage);
    for (size_t i = 0; i < RC_MAX_LIGHTS; i++)
        rc_image_free(&rendering->solos[i]);
}
