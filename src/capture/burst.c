/* A burst: each later frame is tracked back to the first, and their light is averaged. */
#include "capture/capture.h"

#include "measure/track.h"

enum { FRAMES_AT_ONCE = 8 };

typedef struct {
    rc_capture_work *work;
    const rc_plane_load *first; /* already read */
    rc_image luminance;         /* of the first */
    rc_box face;
    size_t next; /* the first frame of those in hand */
    rc_arena arena;
    rc_image tracked[FRAMES_AT_ONCE];
    bool lossy[FRAMES_AT_ONCE];
} burst;

static rc_status track_task(void *context, size_t index, rc_error *err)
{
    burst *frames = context;
    rc_image plane, luminance;
    rc_plane_load load = *frames->first;
    load.plane = &plane;
    load.arena = &frames->arena;
    load.path = frames->work->capture->game[frames->next + index];
    RC_TRY(rc_plane_file_load(&load, err));
    frames->lossy[index] = load.lossy;
    RC_TRY(rc_plane_luminance(&luminance, &frames->arena, &plane, err));
    rc_warp warp = {0};
    if (rc_track_face(&warp.map, &frames->luminance, frames->face, &luminance, err) != RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s; take the frame out of the burst", load.path, err->message);
    RC_TRY(rc_plane_create(&frames->tracked[index], &frames->arena, load.grid, err));
    rc_plane_resample(&frames->tracked[index], &plane, &warp);
    return RC_OK;
}

static rc_status average(rc_capture_work *work, const rc_plane_load *first, rc_error *err)
{
    const rc_affine plane_from_game = rc_grid_from_frame(first->grid);
    burst frames = {
        .work = work, .first = first, .face = rc_affine_apply_box(&plane_from_game, work->extent)};
    RC_TRY(rc_plane_luminance(&frames.luminance, &work->arena, first->plane, err));
    const size_t total = work->capture->game_count, size = rc_image_pixels(first->plane) * RC_PLANE_CHANNELS;
    for (frames.next = 1; frames.next < total; frames.next += FRAMES_AT_ONCE) {
        const size_t count = total - frames.next < FRAMES_AT_ONCE ? total - frames.next : FRAMES_AT_ONCE;
        const rc_status status = rc_parallel_for(count, track_task, &frames, err);
        for (size_t f = 0; status == RC_OK && f < count; f++) {
            work->survey->lossy |= frames.lossy[f];
            for (size_t i = 0; i < size; i++)
                first->plane->values[i] += frames.tracked[f].values[i];
        }
        rc_arena_free(&frames.arena);
        RC_TRY(status);
    }
    for (size_t i = 0; i < size; i++) /* what any frame flags stays flagged */
        first->plane->values[i] /= i % RC_PLANE_CHANNELS == RC_PLANE_FLAGGED ? 1 : (float)total;
    return RC_OK;
}

rc_status rc_capture_average_burst(rc_capture_work *work, rc_error *err)
{
    for (size_t f = 1; f < work->capture->game_count; f++)
        RC_TRY(rc_survey_note_input(work->job, work->capture->game[f], err));
    /* The first frame is read once for each LUT that is tried on it. */
    for (size_t i = 0; work->capture->game_count > 1 && i < work->load_count; i++)
        if (work->loads[i].path == work->capture->game[0])
            RC_TRY(average(work, &work->loads[i], err));
    return RC_OK;
}
