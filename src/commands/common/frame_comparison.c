#include "commands/common/frame_comparison.h"

#include "base/parallel.h"
#include "formats/image/frame_file.h"
#include "formats/json/regions_file.h"
#include "formats/lut/grade_file.h"

/* Of the regions' longer side, and in pixels where they are few and small. */
static const double surroundings_fraction = 0.15, least_surroundings_px = 48;

rc_status rc_frame_comparison_open(rc_frame_comparison *out, const char *game, const char *const *others,
                                   size_t other_count, rc_error *err)
{
    *out = (rc_frame_comparison){0};
    RC_ALLOC(out->shots, &out->arena, other_count + 1, err);
    for (size_t s = 0; s <= other_count; s++) {
        rc_marked_frame *shot = &out->shots[s];
        shot->path = s ? others[s - 1] : game;
        RC_TRY(rc_frame_probe(&shot->frame, shot->path, err));
        out->shot_count++;
    }
    return RC_OK;
}

static rc_status place(rc_frame_comparison *comparison, size_t shot_count, const rc_regions *regions,
                       rc_error *err)
{
    if (regions->studio.count == 0)
        return rc_fail(err, RC_ERR_DATA,
                       "studio.landmarks: missing; the Studio's frame needs its own (rigcal pick sets them)");
    const rc_marked_frame *shots = comparison->shots;
    for (size_t s = 2; s < shot_count; s++)
        if (shots[s].frame.width != shots[1].frame.width || shots[s].frame.height != shots[1].frame.height)
            return rc_fail(err, RC_ERR_DATA,
                           "one set of Studio landmarks cannot serve frames of two sizes: %s is %d x %d and "
                           "%s is %d x %d",
                           shots[1].path, shots[1].frame.width, shots[1].frame.height, shots[s].path,
                           shots[s].frame.width, shots[s].frame.height);
    RC_TRY(rc_marked_frames_place(comparison->shots, shot_count, &comparison->alignment, &comparison->arena,
                                  regions, err));
    return shots[0].regions.box_count
               ? RC_OK
               : rc_fail(err, RC_ERR_DATA, "game.boxes: missing; not even \"forehead\" is there");
}

rc_status rc_frame_comparison_place_regions(rc_frame_comparison *comparison, size_t shot_count,
                                            const char *path, const char *template_name, rc_error *err)
{
    rc_regions regions;
    RC_TRY(rc_regions_load(&regions, &comparison->arena, path, template_name, err));
    const rc_status status = place(comparison, shot_count, &regions, err);
    if (status != RC_OK)
        rc_error_prefix(err, "%s", path);
    return status;
}

typedef struct {
    rc_frame_comparison *comparison;
    const char *lut;
    rc_encodings encodings;
    bool surroundings;
} loading;

/* Task 0 is the game's frame, which takes longest; the last is the grade. */
static rc_status load_one(void *context, size_t index, rc_error *err)
{
    const loading *load = context;
    if (index == load->comparison->shot_count)
        return load->lut ? rc_grade_load(&load->comparison->grade, load->lut, load->encodings, err) : RC_OK;
    rc_marked_frame *shot = &load->comparison->shots[index];
    rc_box bounds = rc_marked_frame_bounds(shot);
    if (load->surroundings) {
        const double side = rc_max(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
        bounds = rc_box_grown(bounds, rc_max(surroundings_fraction, least_surroundings_px / side));
    }
    const rc_rect window = rc_rect_covering(bounds);
    rc_frame frame;
    RC_TRY(rc_frame_load(&frame, shot->path, &window, err));
    const bool same_size = frame.width == shot->frame.width && frame.height == shot->frame.height;
    shot->frame = frame;
    return same_size ? RC_OK : rc_fail(err, RC_ERR_IO, "%s: changed while it was being read", shot->path);
}

rc_status rc_frame_comparison_load(rc_frame_comparison *comparison, const char *lut, rc_encodings encodings,
                                   bool surroundings, rc_error *err)
{
    return rc_parallel_for(comparison->shot_count + 1, load_one,
                           &(loading){comparison, lut, encodings, surroundings}, err);
}

void rc_frame_comparison_free(rc_frame_comparison *comparison)
{
    for (size_t s = 0; s < comparison->shot_count; s++)
        rc_frame_free(&comparison->shots[s].frame);
    rc_grade_free(comparison->grade);
    rc_arena_free(&comparison->arena);
    *comparison = (rc_frame_comparison){0};
}
