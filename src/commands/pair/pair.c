#include "commands/pair/pair.h"

#include "measure/sample.h"
#include <string.h>

const char *const rc_pair_scored_names[RC_PAIR_SCORED_COUNT] = {
    "nose_shadow", "nose_lit", "under_eye_right", "under_eye_left", "cheek_shadow",
    "cheek_lit",   "chin",     "philtrum_right",  "philtrum_left"};

static bool is_listed(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static rc_pair_box measure_box(const rc_marked_frame *shot, size_t index, const rc_grade *grade)
{
    const bool scene_linear = shot->frame.type == RC_SAMPLE_LINEAR;
    const rc_sample sample =
        rc_sample_rect(&shot->frame, rc_marked_frame_rect(shot, index), scene_linear ? grade : NULL);
    const rc_inverse inverse =
        scene_linear ? (rc_inverse){sample.linear, 0} : rc_linear_from_srgb(grade, sample.srgb);
    const bool measures = !(inverse.flags & (RC_INVERSE_CLIPPED_HIGH | RC_INVERSE_FLAT));
    return (rc_pair_box){
        .srgb = sample.srgb,
        .linear = measures ? inverse.scene : (rc_linear_rgb){NAN, NAN, NAN},
        .flags = inverse.flags,
        .scored = is_listed(shot->regions.boxes[index].name, rc_pair_scored_names, RC_PAIR_SCORED_COUNT),
    };
}

static rc_status require_reference(const rc_pair_box *forehead, const char *path, rc_error *err)
{
    const rc_srgb shown = forehead->srgb;
    const bool black = rc_max(rc_max(shown.r, shown.g), shown.b) < 1 / 255.0;
    if (!black && rc_linear_luminance(forehead->linear) > 0)
        return RC_OK;
    return rc_fail(err, RC_ERR_DATA,
                   "%s: the forehead box (%.0f %.0f %.0f), which every ratio refers to, is %s", path,
                   255 * shown.r, 255 * shown.g, 255 * shown.b,
                   black ? "black: an empty frame, or landmarks that miss the face"
                         : "clipped or where the grade is flat; move it off the highlight");
}

static void compare_with_game(rc_pair_frame *frame, const rc_pair_frame *game, size_t box_count)
{
    double squares = 0;
    for (size_t i = 0; i < box_count; i++) {
        rc_pair_box *box = &frame->boxes[i];
        const double game_ratio = game->boxes[i].over_forehead;
        box->over_game = box->over_forehead > 0 && game_ratio > 0 ? box->over_forehead / game_ratio : NAN;
        if (box->scored && isfinite(box->over_game)) {
            squares += pow(log(box->over_game), 2);
            frame->rms_count++;
        }
    }
    frame->rms_log_luminance = frame->rms_count ? sqrt(squares / (double)frame->rms_count) : NAN;
}

static rc_status measure_frame(rc_pair *pair, size_t s, rc_error *err)
{
    rc_frame_comparison *comparison = &pair->comparison;
    const rc_marked_frame *shot = &comparison->shots[s];
    const size_t count = shot->regions.box_count;
    rc_pair_frame *frame = &pair->frames[s];
    RC_ALLOC(frame->boxes, &comparison->arena, count, err);
#pragma omp parallel for if (count > 100)
    for (size_t i = 0; i < count; i++)
        frame->boxes[i] = measure_box(shot, i, comparison->grade);
    RC_TRY(require_reference(&frame->boxes[pair->forehead], shot->path, err));
    const double reference = rc_linear_luminance(frame->boxes[pair->forehead].linear);
    for (size_t i = 0; i < count; i++)
        frame->boxes[i].over_forehead = rc_linear_luminance(frame->boxes[i].linear) / reference;
    compare_with_game(frame, &pair->frames[0], count);
    return rc_contrast_measure(&frame->contrast, &comparison->arena, &shot->frame, comparison->grade,
                               &shot->regions, reference, err);
}

static rc_status find_forehead(rc_pair *pair, const char *path, rc_error *err)
{
    const rc_regions *regions = &pair->comparison.shots[0].regions;
    for (pair->forehead = 0; pair->forehead < regions->box_count; pair->forehead++)
        if (strcmp(regions->boxes[pair->forehead].name, "forehead") == 0)
            return RC_OK;
    return rc_fail(err, RC_ERR_DATA, "%s: no box is named \"forehead\", and every ratio refers to it", path);
}

rc_status rc_pair_run(rc_pair *out, const rc_pair_params *params, rc_error *err)
{
    *out = (rc_pair){0};
    if (params->studio_count > RC_MAX_CAPTURES)
        return rc_fail(err, RC_ERR_LIMIT, "%zu Studio frames; the limit is %d", params->studio_count,
                       RC_MAX_CAPTURES);
    const char *distinct[RC_MAX_CAPTURES];
    size_t count = 0;
    for (size_t i = 0; i < params->studio_count; i++)
        if (!is_listed(params->studio[i], distinct, count))
            distinct[count++] = params->studio[i];
    rc_frame_comparison *comparison = &out->comparison;
    RC_TRY(rc_frame_comparison_open(comparison, params->game, distinct, count, err));
    RC_TRY(rc_frame_comparison_place_regions(comparison, comparison->shot_count, params->regions,
                                             params->template_name, err));
    RC_TRY(find_forehead(out, params->regions, err));
    RC_TRY(rc_frame_comparison_load(comparison, params->lut, params->encodings, params->surroundings, err));
    RC_ALLOC(out->frames, &comparison->arena, comparison->shot_count, err);
    for (size_t s = 0; s < comparison->shot_count; s++)
        RC_TRY(measure_frame(out, s, err));
    return RC_OK;
}

void rc_pair_free(rc_pair *pair)
{
    rc_frame_comparison_free(&pair->comparison);
}
