/* A capture's planes and shares from the rasterizer. */
#include "capture/capture.h"

#include <string.h>

/* Frames at this yaw on either side stand in for the Studio's trial frames when strands are looked for. */
static const double TRIAL_DEG = 12;

rc_camera rc_camera_on_grid(const rc_camera *camera, rc_grid grid)
{
    const rc_affine grid_from_frame = rc_grid_from_frame(grid);
    rc_camera out = *camera;
    out.width = (rc_rect_width(grid.window) + grid.bin - 1) / grid.bin;
    out.height = (rc_rect_height(grid.window) + grid.bin - 1) / grid.bin;
    out.focal_px /= grid.bin;
    out.centre_px = rc_affine_apply(&grid_from_frame, camera->centre_px);
    return out;
}

void rc_capture_lighting(rc_lighting *out, const rc_capture_work *work, const rc_reading *reading,
                         double yaw_deg, int factor)
{
    const rc_camera camera =
        rc_camera_on_grid(&work->survey->camera, (rc_grid){work->grid.window, work->grid.bin * factor});
    rc_calibration unit = rc_calibration_none();
    unit.yaw_offset_deg = yaw_deg;
    rc_lighting_from_rig(out, &work->job->session->rig, &unit, reading->switches, &camera);
    for (rc_light *light = out->lights;
         reading->casters != RC_CASTERS_STUDIO && light < out->lights + out->light_count; light++)
        light->casts = reading->casters == RC_CASTERS_ALL;
}

static rc_status draw(rc_rendering *out, const rc_capture_work *work, const rc_reading *reading,
                      double yaw_deg, int samples, rc_error *err)
{
    rc_lighting lighting;
    rc_capture_lighting(&lighting, work, reading, yaw_deg, 1);
    rc_render_params params = rc_render_defaults();
    params.outputs = RC_RENDER_SOLOS | RC_RENDER_COVERAGE;
    params.quality = reading->quality;
    params.samples = samples;
    return rc_render(out, &work->job->mesh, &lighting, &params, err);
}

static void add_to_plane(rc_image *plane, const rc_rendering *rendering, size_t light, double gain)
{
    for (size_t i = 0; i < rc_image_pixels(plane); i++) {
        for (size_t c = 0; c < 3; c++)
            plane->values[i * RC_PLANE_CHANNELS + c] +=
                (float)gain * rendering->solos[light].values[i * 3 + c];
        plane->values[i * RC_PLANE_CHANNELS + RC_PLANE_FLAGGED] = 1 - rendering->coverage.values[i];
    }
}

static rc_status take_frames(rc_yaw_frames *frames, rc_capture_work *work, const rc_rendering *rendering,
                             rc_error *err)
{
    RC_TRY(rc_plane_create(&frames->all, &work->arena, work->grid, err));
    for (size_t l = 0; l < work->job->session->rig.light_count; l++) {
        add_to_plane(&frames->all, rendering, l, work->capture->rendered_with.gains[l]);
        if (frames->solos) {
            RC_TRY(rc_plane_create(&frames->solos[l], &work->arena, work->grid, err));
            add_to_plane(&frames->solos[l], rendering, l, 1);
        }
    }
    return RC_OK;
}

static rc_status draw_frames(rc_yaw_frames *frames, rc_capture_work *work, double yaw_deg, rc_error *err)
{
    frames->yaw_deg = yaw_deg;
    rc_rendering rendering;
    RC_TRY(draw(&rendering, work, &(rc_reading){0}, yaw_deg, frames->solos ? 4 : 1, err));
    const rc_status status = take_frames(frames, work, &rendering, err);
    rc_rendering_free(&rendering);
    return status;
}

rc_status rc_capture_draw_studio(rc_capture_work *work, rc_error *err)
{
    const double near_deg = work->job->params->near_yaw_deg;
    const double yaw_deg =
        (isnan(near_deg) ? work->capture->rendered_with.yaw_offset_deg : near_deg) - work->turn_deg;
    work->survey->yaw_source = RC_YAW_FROM_MESH;
    work->other_count = 2;
    RC_ALLOC(work->home.solos, &work->arena, work->job->session->rig.light_count, err);
    RC_TRY(draw_frames(&work->home, work, yaw_deg, err));
    RC_TRY(draw_frames(&work->others[0], work, yaw_deg - TRIAL_DEG, err));
    return draw_frames(&work->others[1], work, yaw_deg + TRIAL_DEG, err);
}

rc_status rc_capture_draw_shares(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading,
                                 rc_error *err)
{
    for (size_t knot = 0; knot < shares->yaw_count; knot++) {
        rc_rendering rendering;
        RC_TRY(draw(&rendering, work, reading, rc_shares_yaw(shares, knot), 1, err));
        double covered = 0;
        for (size_t cell = 0; cell < shares->cell_count; cell++) {
            float coverage;
            rc_footprint_mean(&coverage, &work->footprints[cell], &rendering.coverage);
            covered += coverage;
            for (size_t l = 0; l < shares->light_count; l++)
                rc_footprint_mean(rc_shares_at(shares, cell, knot) + 3 * l, &work->footprints[cell],
                                  &rendering.solos[l]);
        }
        rc_rendering_free(&rendering);
        if (covered < 0.7 * (double)shares->cell_count)
            return rc_fail(
                err, RC_ERR_DATA,
                "%s: it does not cover the face in %s; it must be the Studio's V, in the rig's frame",
                work->job->mesh_path, work->listing.all ? work->listing.all : work->capture->game[0]);
    }
    return RC_OK;
}
