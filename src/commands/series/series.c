/* Classes of pixels, and profiles, over a series of frames. */
#include "commands/series/series.h"

#include "base/rect.h"
#include "formats/image/frame_file.h"
#include "measure/track.h"
#include <stdatomic.h>

/* Pixel coordinates mean the same place only in frames of one size. */
static rc_status require_size(const rc_frame *frame, const rc_frame *first, const char *first_path,
                              rc_error *err)
{
    if (frame->width == first->width && frame->height == first->height)
        return RC_OK;
    return rc_fail(err, RC_ERR_DATA, "%d x %d pixels, but %s is %d x %d", frame->width, frame->height,
                   first_path, first->width, first->height);
}

typedef struct {
    rc_series *series;
    const rc_series_input *input;
    const rc_series_params *params;
    rc_frame first;
    rc_rect window;      /* of every frame */
    rc_tracker *tracker; /* NULL when the first frame has nothing to follow */
    rc_linear_rgb seeds[RC_MAX_CLASSES];
    atomic_size_t done;
} class_job;

/* Puts the head back where the polygons were drawn, by renumbering the frame's pixels. A polygon that cuts
 * through the face would otherwise gain and lose lit skin as the head sways. Colour still picks the class
 * where the head is not found. */
static rc_status follow_head(rc_vec2 *shift_px, rc_frame *frame, const class_job *job, size_t index,
                             rc_error *err)
{
    rc_track track = {.lost = index > 0};
    if (index > 0 && job->tracker)
        RC_TRY(rc_tracker_follow(&track, job->tracker, frame, err));
    const int dx = (int)lround(track.shift_px.x), dy = (int)lround(track.shift_px.y);
    *shift_px = track.lost ? (rc_vec2){NAN, NAN} : (rc_vec2){dx, dy};
    frame->window = rc_rect_moved(frame->window, -dx, -dy);
    return RC_OK;
}

static rc_status sample_classes(class_job *job, size_t index, rc_frame view, rc_error *err)
{
    const rc_series_params *params = job->params;
    const rc_frame *frame = &view;
    rc_series_frame *out = &job->series->frames[index];
    RC_TRY(require_size(frame, &job->first, job->input->paths[0], err));
    RC_TRY(follow_head(&out->shift_px, &view, job, index, err));
    rc_linear_rgb own[RC_MAX_CLASSES];
    if (params->reseed)
        RC_TRY(rc_classes_seed(own, params->classes, frame, job->input->grade, err));
    out->path = job->input->paths[index];
    out->lossy = frame->lossy;
    return rc_classes_sample(out->classes, params->classes, params->reseed ? own : job->seeds, frame,
                             job->input->grade, params->percentiles, err);
}

static rc_status measure_frame(void *context, size_t index, rc_error *err)
{
    class_job *job = context;

    rc_frame frame = {0};
    if (index > 0)
        RC_TRY(rc_frame_load(&frame, job->input->paths[index], &job->window, err));
    const rc_status status = sample_classes(job, index, index > 0 ? frame : job->first, err);
    rc_frame_free(&frame);
    if (status != RC_OK)
        rc_error_prefix(err, "%s", job->input->paths[index]);
    rc_progress_report(job->params->progress, "frames", ++job->done, job->input->count);
    return status;
}

static rc_status study_first(class_job *job, rc_rect head, rc_error *err)
{
    const rc_series *like = job->params->like;
    if (like && (like->width != job->first.width || like->height != job->first.height))
        return rc_fail(
            err, RC_ERR_DATA,
            "%d x %d pixels, but the classes were drawn on %d x %d; add a \"studio\" section to their file",
            job->first.width, job->first.height, like->width, like->height);
    if (rc_rect_is_empty(head))
        return rc_fail(err, RC_ERR_DATA, "the classes lie off the %d x %d image", job->first.width,
                       job->first.height);
    RC_TRY(rc_classes_seed(job->seeds, job->params->classes, &job->first, job->input->grade, err));
    const rc_status status = rc_tracker_create(&job->tracker, &job->first, &head, 1, err);
    return status == RC_ERR_DATA ? RC_OK : status;
}

rc_status rc_series_measure(rc_series *out, rc_arena *arena, const rc_series_input *input,
                            const rc_series_params *params, rc_error *err)
{
    class_job job = {.series = out, .input = input, .params = params};
    RC_TRY(rc_frame_probe(&job.first, input->paths[0], err));
    *out = (rc_series){params->classes, NULL, input->count, job.first.width, job.first.height};
    RC_ALLOC(out->frames, arena, input->count, err);
    const rc_rect head =
        rc_rect_overlap(rc_classes_window(params->classes), (rc_rect){0, 0, out->width, out->height});
    job.window = rc_tracker_window(&head, 1, out->width, out->height);
    RC_TRY(rc_frame_load(&job.first, input->paths[0], &job.window, err));
    rc_status status = study_first(&job, head, err);
    if (status == RC_OK)
        status = rc_parallel_for(input->count, measure_frame, &job, err);
    else
        rc_error_prefix(err, "%s", input->paths[0]);
    rc_tracker_free(job.tracker);
    rc_frame_free(&job.first);
    return status;
}

typedef struct {
    rc_profile *profiles;
    const rc_series_input *input;
    const rc_line *line;
    rc_frame first; /* its header */
} profile_job;

static rc_status profile_frame(void *context, size_t index, rc_error *err)
{
    const profile_job *job = context;
    rc_profile *profile = &job->profiles[index];
    const rc_rect window = rc_rect_grown(rc_rect_covering(rc_line_bounds(job->line)), 1, 1);
    rc_frame frame;
    RC_TRY(rc_frame_load(&frame, profile->path, &window, err));
    profile->lossy = frame.lossy;
    rc_arena scratch = {0};
    rc_scene_pixels pixels;
    rc_status status = require_size(&frame, &job->first, job->input->paths[0], err);
    if (status == RC_OK)
        status = rc_scene_pixels_invert(&pixels, &scratch, &frame, window, job->input->grade, err);
    if (status == RC_OK)
        rc_profile_sample(profile->points, job->line, &pixels);
    else
        rc_error_prefix(err, "%s", profile->path);
    rc_arena_free(&scratch);
    rc_frame_free(&frame);
    return status;
}

rc_status rc_series_profiles(rc_profile **out, rc_arena *arena, const rc_series_input *input,
                             const rc_line *line, rc_error *err)
{
    profile_job job = {.input = input, .line = line};
    RC_TRY(rc_frame_probe(&job.first, input->paths[0], err));
    if (!rc_box_is_inside(rc_line_bounds(line), job.first.width, job.first.height))
        return rc_fail(err, RC_ERR_DATA, "%s: the line, %d px wide, runs off the %d x %d image",
                       input->paths[0], line->width_px, job.first.width, job.first.height);
    RC_ALLOC(job.profiles, arena, input->count, err);
    for (size_t i = 0; i < input->count; i++) {
        job.profiles[i] = (rc_profile){.path = input->paths[i], .count = rc_line_point_count(line)};
        RC_ALLOC(job.profiles[i].points, arena, job.profiles[i].count, err);
    }
    *out = job.profiles;
    return rc_parallel_for(input->count, profile_frame, &job, err);
}
