/* The order of the passes, and the pictures that they fill. */
#include "render/stage.h"

const char *const rc_material_names[] = {"standard", "lambert", NULL};
const char *const rc_quality_names[] = {"faithful", "enhanced", "high", "ultra", NULL};

rc_render_params rc_render_defaults(void)
{
    return (rc_render_params)RC_RENDER_DEFAULTS;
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

/* Tiles write only where the mesh shows, so the rest is filled here unless it is already right. */
static void fill_background(rc_rendering *out, const rc_stage *stage)
{
    if (!out->graded.samples)
        return;
    uint8_t code[3];
    rc_grade_pixels(code, stage->params->grade, (const float[3]){0}, 1, 1);
    if (!(code[0] | code[1] | code[2]))
        return;
    const int width = out->graded.width;
    for (int x = 0; x < width; x++)
        memcpy(rc_frame_at(&out->graded, x, 0), code, sizeof code);
#pragma omp parallel for
    for (int y = 1; y < out->graded.height; y++)
        memcpy(rc_frame_at(&out->graded, 0, y), out->graded.samples, sizeof code * (size_t)width);
}

static rc_status create_outputs(rc_rendering *out, const rc_stage *stage, rc_error *err)
{
    const int width = stage->lighting->camera.width, height = stage->lighting->camera.height;
    const unsigned outputs = stage->params->outputs;
    if (outputs & RC_RENDER_GRADED)
        RC_TRY(rc_frame_create(&out->graded, width, height, RC_SAMPLE_U8, err));
    if (outputs & RC_RENDER_LINEAR)
        RC_TRY(rc_image_create(&out->linear, width, height, 3, err));
    if (outputs & RC_RENDER_COVERAGE)
        RC_TRY(rc_image_create(&out->coverage, width, height, 1, err));
    for (size_t i = 0; (outputs & RC_RENDER_SOLOS) && i < stage->lighting->light_count; i++)
        if (!(stage->params->skipped_solos & rc_light_bit(i)))
            RC_TRY(rc_image_create(&out->solos[i], width, height, 3, err));
    fill_background(out, stage);
    return RC_OK;
}

static rc_status run_passes(rc_rendering *out, rc_stage *stage, rc_arena *arena, rc_error *err)
{
    RC_TRY(create_outputs(out, stage, err));
    RC_TRY(rc_project(&stage->projection, arena, stage->mesh, &stage->lighting->camera, err));
    RC_TRY(rc_bin_triangles(&stage->bins, arena, &stage->projection, err));
    RC_TRY(rc_stage_light(stage, arena, err));
#pragma omp parallel for schedule(dynamic)
    for (int tile = 0; tile < stage->bins.columns * stage->bins.rows; tile++)
        if (rc_bins_list(&stage->bins, tile).count)
            RC_LANES_PICK(rc_draw_tile)(out, stage, tile);
    return RC_OK;
}

rc_status rc_render(rc_rendering *out, const rc_mesh *mesh, const rc_lighting *lighting,
                    const rc_render_params *params, rc_error *err)
{
    *out = (rc_rendering){0};
    RC_TRY(check_params(params, &lighting->camera, err));
    rc_stage stage = {.mesh = mesh, .lighting = lighting, .params = params};
    rc_arena arena = {0};
    const rc_status status = run_passes(out, &stage, &arena, err);
    rc_arena_free(&arena);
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
