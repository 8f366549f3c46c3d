/* Which planes a capture needs, and how each is to be read. */
#include "capture/capture.h"

#include "formats/image/frame_file.h"

/* How far the alignment, and the idle within a burst, may move the face. */
static const double ALIGNMENT_MM = 8, IDLE_MM = 35;

static rc_status add(rc_capture_work *work, rc_plane_load load, const char *lut, rc_error *err)
{
    load.arena = &work->arena;
    RC_TRY(rc_survey_open_grade(&load.grade, work->job, lut, err));
    work->loads[work->load_count++] = load;
    return rc_survey_note_input(work->job, load.path, err);
}

/* Black in a Studio frame is a measurement of zero, so most are flagged only where they clip at the top. */
static rc_status add_studio(rc_capture_work *work, rc_image *plane, const char *path, double gain,
                            unsigned flags, rc_error *err)
{
    const rc_plane_load load = {
        .plane = plane,
        .path = path,
        .grid = work->grid,
        .scale = gain > 0 ? 1 / (gain * work->capture->rendered_with.exposure) : 0,
        .flags = flags,
        .width = work->survey->camera.width,
        .height = work->survey->camera.height,
        .as_in = work->listing.all,
    };
    return add(work, load, work->capture->lut, err);
}

static rc_status add_solos(rc_capture_work *work, rc_yaw_frames *frames, const rc_studio_listing *listing,
                           rc_error *err)
{
    const size_t count = work->job->session->rig.light_count;
    RC_ALLOC(frames->solos, &work->arena, count, err);
    for (size_t l = 0; l < count; l++)
        RC_TRY(add_studio(work, &frames->solos[l], listing->solos[l], work->capture->rendered_with.gains[l],
                          RC_INVERSE_CLIPPED_HIGH, err));
    return RC_OK;
}

/* A frame in which the capture's grid lies under `frame_from_grid`. It is binned no coarser than the grid. */
static rc_status add_warped(rc_capture_work *work, rc_warped_frame *frame, rc_plane_load load,
                            const rc_affine *frame_from_grid, double margin_mm, const char *lut,
                            rc_error *err)
{
    const rc_box grid_box = {0, 0, (double)rc_rect_width(work->grid.window) / work->grid.bin,
                             (double)rc_rect_height(work->grid.window) / work->grid.bin};
    const rc_box box =
        rc_affine_apply_box(frame_from_grid, rc_box_with_margin(grid_box, margin_mm * work->px_per_mm));
    load.grid = frame->grid = rc_grid_over(box, rc_max_int((int)(rc_affine_scale(frame_from_grid) / 1.3), 1),
                                           load.width, load.height);
    if (rc_rect_is_empty(load.grid.window))
        return rc_fail(err, RC_ERR_DATA, "%s: the regions are off the image", load.path);
    const rc_affine plane_from_frame = rc_grid_from_frame(frame->grid);
    frame->warp.map = rc_affine_then(frame_from_grid, &plane_from_frame);
    load.plane = &frame->plane;
    load.flags = RC_ANY_FLAG;
    load.as_in = load.path;
    return add(work, load, lut, err);
}

static rc_status add_game(rc_capture_work *work, rc_warped_frame *frame, const char *lut, rc_error *err)
{
    const rc_affine grid_from_studio = rc_grid_from_frame(work->grid);
    const rc_affine grid_from_game = rc_affine_then(&work->survey->studio_from_game, &grid_from_studio),
                    game_from_grid = rc_affine_invert(&grid_from_game);
    const rc_plane_load load = {.path = work->capture->game[0],
                                .scale = 1,
                                .width = work->survey->width,
                                .height = work->survey->height};
    return add_warped(work, frame, load, &game_from_grid,
                      work->capture->game_count > 1 ? IDLE_MM
                      : work->roughly_aligned       ? ALIGNMENT_MM
                                                    : 0,
                      lut, err);
}

/* It has the camera of the solos, at any size. */
static rc_status add_before(rc_capture_work *work, rc_error *err)
{
    rc_frame header;
    RC_TRY(rc_frame_probe(&header, work->capture->before, err));
    const rc_camera *camera = &work->survey->camera;
    const double scale = (double)header.height / camera->height;
    const rc_affine grid_from_studio = rc_grid_from_frame(work->grid),
                    studio_from_grid = rc_affine_invert(&grid_from_studio);
    const rc_affine before_from_studio = {scale, 0, (header.width - scale * camera->width) / 2, 0, scale, 0};
    const rc_affine before_from_grid = rc_affine_then(&studio_from_grid, &before_from_studio);
    const rc_plane_load load = {.path = work->capture->before,
                                .scale = 1 / work->capture->rendered_with.exposure,
                                .width = header.width,
                                .height = header.height};
    return add_warped(work, &work->before, load, &before_from_grid, 2 * ALIGNMENT_MM, work->capture->lut,
                      err);
}

static rc_status add_other_yaws(rc_capture_work *work, rc_error *err)
{
    const rc_studio_listing *listing = &work->listing;
    for (const rc_yaw_entry *trial = listing->trials; trial < listing->trials + listing->trial_count;
         trial++) {
        rc_yaw_frames *frames = &work->others[work->other_count++];
        frames->yaw_deg = trial->yaw_deg;
        RC_TRY(add_studio(work, &frames->all, trial->path, 1, RC_INVERSE_CLIPPED_HIGH, err));
    }
    for (const rc_yaw_entry *folder = listing->solo_folders;
         folder < listing->solo_folders + listing->solo_folder_count; folder++) {
        rc_studio_listing inner;
        RC_TRY(rc_studio_listing_read(&inner, &work->arena, folder->path, &work->job->session->rig, err));
        rc_yaw_frames *frames = work->others;
        while (frames < work->others + work->other_count && frames->yaw_deg != folder->yaw_deg)
            frames++;
        work->other_count += frames == work->others + work->other_count;
        frames->yaw_deg = folder->yaw_deg;
        RC_TRY(add_solos(work, frames, &inner, err));
    }
    return RC_OK;
}

rc_status rc_capture_list_loads(rc_capture_work *work, rc_error *err)
{
    const rc_survey_params *params = work->job->params;
    const rc_studio_listing *listing = &work->listing;
    RC_ALLOC(work->loads, &work->arena,
             4 + params->rival_count + listing->trial_count +
                 (1 + listing->solo_folder_count) * work->job->session->rig.light_count,
             err);
    RC_ALLOC(work->rival_games, &work->arena, params->rival_count, err);
    RC_TRY(add_game(work, &work->game, work->capture->game_lut, err));
    for (size_t r = 0; r < params->rival_count; r++)
        if (params->rivals[r].game_lut)
            RC_TRY(add_game(work, &work->rival_games[r], params->rivals[r].game_lut, err));
    if (params->mesh)
        return RC_OK;
    if (work->capture->before)
        RC_TRY(add_before(work, err));
    RC_TRY(add_studio(work, &work->home.all, listing->all, 1, RC_ANY_FLAG, err));
    const char *half_cone = listing->variants[RC_INTENSITY_ISOTROPIC][RC_CONE_HALF];
    if (half_cone && params->rival_count > 0)
        RC_TRY(add_studio(work, &work->half_cone, half_cone, 1, RC_INVERSE_CLIPPED_HIGH, err));
    RC_TRY(add_other_yaws(work, err));
    return add_solos(work, &work->home, listing, err);
}
