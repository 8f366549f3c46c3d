/* Bounds on the ambient a. With exposure k, it adds k a albedo to skin, and k a reflectance to metal. */
#include "commands/series/series.h"

#include "base/text.h"

/* A forehead with more clipped pixels than this is no reference. */
static const double most_clipped = 0.25;

typedef struct {
    const rc_series_input *input;
    const rc_ambient_params *params;
    rc_arena *arena;
    rc_ambient_bounds *frames; /* one list for each */
    size_t given;
} ambient_job;

static rc_status next_path(void *context, rc_path *out, rc_error *err)
{
    (void)err;
    ambient_job *job = context;
    snprintf(out->text, sizeof out->text, "%s",
             job->given < job->input->count ? job->input->paths[job->given++] : "");
    return RC_OK;
}

static bool is_metal(const rc_measured_patch *patch)
{
    return rc_text_starts_with(patch->name, "metal");
}

static bool gives_bound(const rc_measured_patch *patch)
{
    return is_metal(patch) || rc_text_starts_with(patch->name, "nose_shadow");
}

static rc_status measure_metal(rc_metal *out, const rc_frame *frame, rc_rect rect, const rc_grade *grade,
                               rc_error *err)
{
    rc_arena scratch = {0};
    rc_scene_pixels pixels;
    rc_status status = rc_scene_pixels_invert(&pixels, &scratch, frame, rect, grade, err);
    if (status == RC_OK)
        status = rc_metal_measure(out, &scratch, &pixels, err);
    rc_arena_free(&scratch);
    return status;
}

static rc_status bound_from(rc_ambient_bound *out, const ambient_job *job, const rc_measured_patch *patch,
                            const rc_frame *pixels, rc_linear_rgb forehead, rc_error *err)
{
    if (patch->lost)
        return rc_fail(err, RC_ERR_DATA, "tracking lost the box \"%s\"", patch->name);
    if (rc_patch_fault(patch))
        return rc_fail(err, RC_ERR_DATA, "the box \"%s\" is %s", patch->name, rc_patch_fault(patch));
    *out = (rc_ambient_bound){.patch = patch->name,
                              .lossy = pixels->lossy,
                              .is_metal = is_metal(patch),
                              .linear = patch->sample.linear,
                              .clipped = patch->sample.clipped};
    if (out->is_metal) {
        RC_TRY(measure_metal(&out->metal, pixels, patch->rect, job->input->grade, err));
        out->linear = out->metal.body;
    }
    const rc_ambient_params *params = job->params;
    const double light =
        rc_linear_luminance(out->linear) / (out->is_metal ? params->reflectance : params->albedo);
    out->ambient = light / params->exposure;
    out->of_forehead = light * params->albedo / rc_linear_luminance(forehead);
    return RC_OK;
}

static rc_status bound_frame(const ambient_job *job, const rc_measured_frame *frame, const rc_frame *pixels,
                             rc_error *err)
{
    const rc_measured_patch *forehead = rc_measured_patch_find(frame, "forehead");
    if (!forehead)
        return rc_fail(err, RC_ERR_DATA, "the bound needs a box named \"forehead\", and there is none");
    const rc_linear_rgb reference = forehead->sample.linear;
    if (rc_patch_fault(forehead) || forehead->sample.clipped > most_clipped || !(reference.g > 0))
        return rc_fail(err, RC_ERR_DATA, "the forehead is %s, so it is no reference",
                       rc_patch_fault(forehead) ? rc_patch_fault(forehead)
                                                : "black, clipped or outside the grade");
    rc_ambient_bounds *bounds = &job->frames[frame->index];
    size_t count = 0;
    for (size_t i = 0; i < frame->patches.count; i++)
        count += gives_bound(&frame->patches.items[i]);
    if (count == 0)
        return rc_fail(err, RC_ERR_DATA,
                       "the bound needs a box named nose_shadow or metal*, and there is none");
    RC_ALLOC(bounds->items, job->arena, count, err);
    for (size_t i = 0; i < frame->patches.count; i++)
        if (gives_bound(&frame->patches.items[i])) {
            rc_ambient_bound *bound = &bounds->items[bounds->count++];
            RC_TRY(bound_from(bound, job, &frame->patches.items[i], pixels, reference, err));
            bound->path = job->input->paths[frame->index];
        }
    return RC_OK;
}

static rc_status inspect(void *context, const rc_measured_frame *frame, const rc_frame *pixels, rc_error *err)
{
    const rc_status status = bound_frame(context, frame, pixels, err);
    if (status != RC_OK)
        rc_error_prefix(err, "%s", frame->path.text);
    return status;
}

static rc_status require_measured(void *context, const rc_measured_frame *frame, rc_error *err)
{
    (void)context;
    return frame->status == RC_OK ? RC_OK : rc_fail(err, frame->status, "%s", frame->error.message);
}

rc_status rc_series_ambient(rc_ambient_bounds *out, rc_arena *arena, const rc_series_input *input,
                            const rc_patches_params *boxes, const rc_ambient_params *params, rc_error *err)
{
    ambient_job job = {.input = input, .params = params, .arena = arena};
    RC_ALLOC(job.frames, arena, input->count, err);
    const rc_patches_params patches = {.boxes = boxes->boxes,
                                       .grade = input->grade,
                                       .track = boxes->track,
                                       .track_from = boxes->track_from,
                                       .inspect = inspect,
                                       .deliver = require_measured,
                                       .context = &job};
    RC_TRY(rc_patches_run(&patches, (rc_frame_source){next_path, &job}, err));
    size_t total = 0;
    for (size_t f = 0; f < input->count; f++)
        total += job.frames[f].count;
    *out = (rc_ambient_bounds){0};
    RC_ALLOC(out->items, arena, total, err);
    for (size_t f = 0; f < input->count; f++)
        for (size_t i = 0; i < job.frames[f].count; i++)
            out->items[out->count++] = job.frames[f].items[i];
    return RC_OK;
}
