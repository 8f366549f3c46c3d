#include "commands/check/check.h"

#include "formats/image/frame_file.h"
#include "formats/json/patch_file.h"
#include "measure/sample.h"
#include "measure/track.h"
#include <rigcal/rig.h>
#include <string.h>

enum { GAME, STUDIO, REPEAT };

/* On a shadow's edge, a shift of half a pixel already moves a small patch by a code. */
static const double least_motion_px = 0.5;

static rc_status place_patches(rc_frame_comparison *comparison, const char *path, rc_error *err)
{
    rc_patch_set set;
    RC_TRY(rc_patch_set_load(&set, &comparison->arena, path, err));
    rc_rect *rects;
    RC_ALLOC(rects, &comparison->arena, set.count, err);
    for (size_t s = GAME; s <= STUDIO; s++) {
        rc_marked_frame *shot = &comparison->shots[s];
        const rc_side side = s == GAME ? RC_SIDE_GAME : RC_SIDE_STUDIO;
        if (rc_patch_set_resolve(rects, &set, side, shot->frame.width, shot->frame.height, err) != RC_OK) {
            rc_error_prefix(err, "%s: %s", path, shot->path);
            return RC_ERR_DATA;
        }
        RC_ALLOC(shot->regions.boxes, &comparison->arena, set.count, err);
        shot->regions.box_count = set.count;
        for (size_t i = 0; i < set.count; i++) {
            memcpy(shot->regions.boxes[i].name, set.items[i].name, RC_NAME_SIZE);
            shot->regions.boxes[i].box = rc_box_from_rect(rects[i]);
        }
    }
    return RC_OK;
}

static rc_status place_boxes(rc_frame_comparison *comparison, const rc_check_params *params, rc_error *err)
{
    rc_marked_frame *shots = comparison->shots;
    if (!params->patches == !params->regions)
        return rc_fail(err, RC_ERR_USAGE, "give the boxes with one of --patches and --regions");
    RC_TRY(params->patches ? place_patches(comparison, params->patches, err)
                           : rc_frame_comparison_place_regions(comparison, 2, params->regions,
                                                               params->template_name, err));
    for (size_t s = 0; s < comparison->shot_count; s++) {
        shots[s].regions.mask.count = shots[s].regions.exclusion_count = 0; /* no mark uses them */
        if (shots[s].frame.type == RC_SAMPLE_LINEAR && !params->lut)
            return rc_fail(err, RC_ERR_USAGE, "%s: a scene-linear frame has no display colours without --lut",
                           shots[s].path);
    }
    if (!params->repeat)
        return RC_OK;
    const rc_frame *game = &shots[GAME].frame, *repeat = &shots[REPEAT].frame;
    if (repeat->width != game->width || repeat->height != game->height)
        return rc_fail(err, RC_ERR_DATA, "%s: %d x %d, but a repeat has the size of %s, %d x %d",
                       params->repeat, repeat->width, repeat->height, params->game, game->width,
                       game->height);
    shots[REPEAT].regions = shots[GAME].regions;
    return RC_OK;
}

static rc_srgb patch_mean(const rc_frame_comparison *comparison, size_t s, size_t index)
{
    const rc_marked_frame *shot = &comparison->shots[s];
    const rc_grade *grade = shot->frame.type == RC_SAMPLE_LINEAR ? comparison->grade : NULL;
    return rc_sample_rect(&shot->frame, rc_marked_frame_rect(shot, index), grade).srgb;
}

static rc_status sample_patches(rc_check *check, rc_error *err)
{
    rc_frame_comparison *comparison = &check->comparison;
    const rc_regions *regions = &comparison->shots[GAME].regions;
    check->patch_count = regions->box_count;
    RC_ALLOC(check->patches, &comparison->arena, check->patch_count, err);
#pragma omp parallel for if (check->patch_count > 100)
    for (size_t i = 0; i < check->patch_count; i++)
        check->patches[i] = (rc_patch_means){
            .name = regions->boxes[i].name,
            .game = patch_mean(comparison, GAME, i),
            .studio = patch_mean(comparison, STUDIO, i),
            .repeat = patch_mean(comparison, comparison->shot_count > REPEAT ? REPEAT : GAME, i),
        };
    return RC_OK;
}

static rc_status track_boxes(rc_track *tracks, const rc_marked_frame *shots, const rc_rect *boxes,
                             size_t count, rc_error *err)
{
    const rc_rect window = rc_tracker_window(boxes, count, shots[GAME].frame.width, shots[GAME].frame.height);
    rc_frame first = {0}, later = {0};
    rc_tracker *tracker = NULL;
    rc_status status = rc_frame_load(&first, shots[GAME].path, &window, err);
    if (status == RC_OK)
        status = rc_frame_load(&later, shots[REPEAT].path, &window, err);
    if (status == RC_OK)
        status = rc_tracker_create(&tracker, &first, boxes, count, err);
    if (status == RC_OK)
        status = rc_tracker_follow(tracks, tracker, &later, err);
    rc_tracker_free(tracker);
    rc_frame_free(&later);
    rc_frame_free(&first);
    return status;
}

static rc_status look_for_motion(rc_check *check, rc_error *err)
{
    rc_frame_comparison *comparison = &check->comparison;
    rc_rect *boxes;
    rc_track *tracks;
    RC_ALLOC(boxes, &comparison->arena, check->patch_count, err);
    RC_ALLOC(tracks, &comparison->arena, check->patch_count, err);
    size_t count = 0;
    for (size_t i = 0; i < check->patch_count; i++)
        if (rc_region_kind_of(check->patches[i].name) != RC_REGION_BACKGROUND)
            boxes[count++] = rc_marked_frame_rect(&comparison->shots[GAME], i);
    const rc_status status = count ? track_boxes(tracks, comparison->shots, boxes, count, err) : RC_OK;
    if (status != RC_OK)
        return status == RC_ERR_DATA ? RC_OK : status; /* too little detail to follow */
    for (size_t i = 0; i < count; i++)
        if (!tracks[i].lost)
            check->moved_px = fmax(check->moved_px, hypot(tracks[i].shift_px.x, tracks[i].shift_px.y));
    if (!isnan(check->moved_px))
        check->motion = check->moved_px >= least_motion_px ? RC_MOTION_MOVED : RC_MOTION_STILL;
    return RC_OK;
}

rc_status rc_check_run(rc_check *out, const rc_check_params *params, rc_error *err)
{
    *out = (rc_check){
        .studio_exposure = params->exposure, .exposure_assumed = isnan(params->exposure), .moved_px = NAN};
    if (out->exposure_assumed) {
        rc_rig rig;
        RC_TRY(rc_rig_load(&rig, "female", err));
        out->studio_exposure = rc_calibration_shipped(&rig).exposure;
    }
    rc_frame_comparison *comparison = &out->comparison;
    RC_TRY(rc_frame_comparison_open(comparison, params->game,
                                    (const char *[]){params->studio, params->repeat}, params->repeat ? 2 : 1,
                                    err));
    RC_TRY(place_boxes(comparison, params, err));
    RC_TRY(rc_frame_comparison_load(comparison, params->lut, params->encodings, params->surroundings, err));
    RC_TRY(sample_patches(out, err));
    const rc_marks_params judged = {
        .patches = out->patches,
        .count = out->patch_count,
        .has_repeat = params->repeat != NULL,
        .grade = comparison->grade,
        .exposure = out->studio_exposure,
        .game_name = params->game,
        .studio_name = params->studio,
        .patches_name = params->patches ? params->patches : params->regions,
    };
    RC_TRY(rc_marks_judge(&out->marks, &judged, err));
    return out->marks.marks[RC_MARK_REPEAT].verdict == RC_VERDICT_FAIL ? look_for_motion(out, err) : RC_OK;
}

bool rc_check_failed(const rc_check *check)
{
    for (int id = 0; id < RC_MARK_COUNT; id++)
        if (check->marks.marks[id].verdict == RC_VERDICT_FAIL)
            return true;
    return false;
}

void rc_check_free(rc_check *check)
{
    rc_frame_comparison_free(&check->comparison);
}
