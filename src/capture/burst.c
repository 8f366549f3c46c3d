#include "capture/burst.h"

#include "base/parallel.h"
#include "base/stats.h"
#include "fit/assumptions.h"
#include "measure/mono.h"
#include "measure/track.h"

typedef struct {
    rc_plane plane; /* tracked on to the first */
    double level;   /* of the face */
    rc_frame_signs signs;
} member;

typedef struct {
    const rc_plane_source *first;
    const char *const *paths;
    rc_image luminance; /* of the first */
    rc_box face;        /* on the planes */
    member *members;
    rc_arena arena;
} tracking;

static rc_status measure_level(member *frame, rc_image *luminance, rc_arena *arena, rc_box face,
                               rc_error *err)
{
    RC_TRY(rc_plane_luminance(luminance, arena, &frame->plane, err));
    frame->level = rc_mono_mean(luminance, rc_rect_overlap(rc_rect_covering(face), rc_mono_rect(luminance)));
    return RC_OK;
}

static rc_status track(member *frame, tracking *work, const char *path, rc_arena *scratch, rc_error *err)
{
    rc_plane_source source = *work->first;
    source.path = path;
    source.decoded = NULL;
    rc_plane plane;
    rc_image luminance;
    rc_affine map;
    RC_TRY(rc_plane_read(&plane, &frame->signs, scratch, &source, err));
    RC_TRY(rc_plane_luminance(&luminance, scratch, &plane, err));
    if (rc_track_face(&map, &work->luminance, work->face, &luminance, err) != RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s; take the frame out of the burst", path, err->message);
    RC_TRY(rc_plane_create(&frame->plane, &work->arena, source.grid, err));
    for (int i = 0; i < 6; i++)
        rc_mono_warp(&(rc_image){plane.width, plane.height, 1,
                                 (i < 3 ? frame->plane.light : frame->plane.slack)[i % 3]},
                     &(rc_image){plane.width, plane.height, 1, (i < 3 ? plane.light : plane.slack)[i % 3]},
                     &map);
    return measure_level(frame, &luminance, scratch, work->face, err);
}

static rc_status track_task(void *context, size_t index, rc_error *err)
{
    tracking *work = context;
    rc_arena scratch = {0};
    const rc_status status = track(&work->members[index + 1], work, work->paths[index + 1], &scratch, err);
    rc_arena_free(&scratch);
    return status;
}

static rc_status average(rc_burst *out, tracking *work, const rc_plane *plane, size_t count, rc_error *err)
{
    double *levels;
    RC_ALLOC(levels, &work->arena, count, err);
    RC_ALLOC(work->members, &work->arena, count, err);
    work->members[0].plane = *plane;
    RC_TRY(measure_level(&work->members[0], &work->luminance, &work->arena, work->face, err));
    RC_TRY(rc_parallel_for(count - 1, track_task, work, err));
    for (size_t f = 0; f < count; f++)
        levels[f] = work->members[f].level;
    /* A fade only darkens, so of two frames the brighter is believed. */
    const double usual = rc_quantile(levels, count, (double)(count >> 1) / (double)(count - 1));
    for (size_t f = 0; f < count; f++) {
        const member *frame = &work->members[f];
        if (fabs(frame->level - usual) > RC_MOST_BURST_CHANGE * usual) {
            out->faded = out->faded ? out->faded : work->paths[f];
            continue;
        }
        out->lossy |= frame->signs.lossy;
        const float part = 1 / (float)++out->frames;
        for (int c = 0; c < 3; c++)
            for (size_t i = 0; i < rc_plane_pixels(plane); i++) {
                plane->light[c][i] += part * (frame->plane.light[c][i] - plane->light[c][i]);
                plane->slack[c][i] += part * (frame->plane.slack[c][i] - plane->slack[c][i]);
            }
    }
    return RC_OK;
}

rc_status rc_burst_average(rc_burst *out, const rc_plane *plane, const rc_plane_source *first,
                           const char *const *paths, size_t count, rc_box face, rc_error *err)
{
    *out = (rc_burst){0};
    const rc_affine plane_from_frame = rc_grid_from_frame(first->grid);
    tracking work = {first, paths, .face = rc_affine_apply_box(&plane_from_frame, face)};
    const rc_status status = average(out, &work, plane, count, err);
    rc_arena_free(&work.arena);
    return status;
}
