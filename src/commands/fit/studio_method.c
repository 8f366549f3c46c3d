/* The Studio's own method: each box's mean display colour is inverted, a trial frame scales every light
 * alike, and the yaw is the best of those drawn. */
#include "commands/fit/steps.h"

#include "base/rect.h"
#include "formats/image/frame_file.h"
#include "formats/lut/grade_file.h"
#include "formats/studio/studio_listing.h"
#include "measure/marked_frame.h"
#include "measure/sample.h"

typedef struct {
    const rc_capture_survey *survey;
    rc_evidence *evidence;
    rc_grade *game_grade, *studio_grade;
    rc_studio_listing listing;
    rc_affine studio_from_game;
    size_t light_count;
    rc_linear_rgb *means; /* [frame][cell]: the game, creator-all, the solos, then the trials */
} box_reader;

enum { GAME_FRAME, ALL_FRAME, FIRST_SOLO };

static rc_rect rect_of(const box_reader *reader, size_t frame, size_t cell)
{
    const rc_affine same = {.xx = 1, .yy = 1};
    return rc_rect_carried(frame == GAME_FRAME ? &same : &reader->studio_from_game,
                           reader->survey->places[cell].box);
}

static rc_status read_frame(void *context, size_t index, rc_error *err)
{
    const box_reader *reader = context;
    const size_t cells = reader->evidence->shares.cell_count, first_trial = FIRST_SOLO + reader->light_count;
    const char *path = index == GAME_FRAME   ? reader->survey->capture->game[0]
                       : index == ALL_FRAME  ? reader->listing.all
                       : index < first_trial ? reader->listing.solos[index - FIRST_SOLO]
                                             : reader->listing.trials[index - first_trial].path;
    rc_rect window = {0};
    for (size_t cell = 0; cell < cells; cell++)
        window = rc_rect_union(window, rect_of(reader, index, cell));
    rc_frame frame;
    RC_TRY(rc_frame_load(&frame, path, &window, err));
    for (size_t cell = 0; cell < cells; cell++) {
        const rc_sample sample = rc_sample_rect(&frame, rect_of(reader, index, cell), NULL);
        const rc_grade *grade = index == GAME_FRAME ? reader->game_grade : reader->studio_grade;
        if (sample.pixels > 0)
            reader->means[index * cells + cell] = frame.type == RC_SAMPLE_LINEAR
                                                      ? sample.linear
                                                      : rc_linear_from_srgb(grade, sample.srgb).scene;
    }
    rc_frame_free(&frame);
    return RC_OK;
}

static double luminance_of(const box_reader *reader, size_t frame, size_t cell)
{
    const rc_linear_rgb mean = reader->means[frame * reader->evidence->shares.cell_count + cell];
    return rc_linear_luminance(mean);
}

/* That of the frame nearest in yaw, over creator-all's. */
static double yaw_factor(const box_reader *reader, size_t cell, double yaw_deg)
{
    size_t nearest = ALL_FRAME;
    double least_deg = fabs(yaw_deg - reader->survey->solo_yaw_deg);
    for (size_t t = 0; t < reader->listing.trial_count; t++)
        if (fabs(yaw_deg - reader->listing.trials[t].yaw_deg) < least_deg) {
            least_deg = fabs(yaw_deg - reader->listing.trials[t].yaw_deg);
            nearest = FIRST_SOLO + reader->light_count + t;
        }
    return luminance_of(reader, nearest, cell) / rc_max(luminance_of(reader, ALL_FRAME, cell), 1e-9);
}

static void replace_evidence(const box_reader *reader)
{
    rc_evidence *evidence = reader->evidence;
    const rc_capture *capture = reader->survey->capture;
    evidence->turn_deg = isnan(capture->turn_deg) ? 0 : capture->turn_deg;
    for (size_t cell = 0; cell < evidence->shares.cell_count; cell++) {
        evidence->cells[cell].weight = cell < reader->survey->region_count; /* each box whole, strands too */
        for (size_t c = 0; c < 3; c++)
            evidence->cells[cell].observed[c] = luminance_of(reader, GAME_FRAME, cell);
        for (size_t knot = 0; knot < evidence->shares.yaw_count; knot++) {
            const double factor = yaw_factor(reader, cell, rc_shares_yaw(&evidence->shares, knot)) /
                                  capture->rendered_with.exposure;
            for (size_t i = 0; i < 3 * reader->light_count; i++) {
                const double gain = capture->rendered_with.gains[i / 3];
                rc_shares_at(&evidence->shares, cell, knot)[i] =
                    gain > 0 ? (float)(factor * luminance_of(reader, FIRST_SOLO + i / 3, cell) / gain) : 0;
            }
        }
    }
}

static rc_status read_capture(box_reader *reader, rc_refit *refit, rc_error *err)
{
    const rc_capture *capture = reader->survey->capture;
    const rc_regions *regions = &reader->survey->regions;
    if (capture->before)
        return rc_fail(err, RC_ERR_USAGE,
                       "%s: capture \"%s\" has a \"before\" frame, which --luminance --boxes does not use; "
                       "leave one of the two options out",
                       refit->session->path, capture->name);
    rc_alignment alignment = {.to_from = reader->survey->studio_from_game};
    if (regions->studio.count > 0)
        RC_TRY(rc_align_landmarks(&alignment, &regions->studio, &regions->game, RC_ALIGN_AFFINE, err));
    reader->studio_from_game = alignment.to_from;
    const rc_encodings encodings = rc_survey_encodings(refit->session, &refit->params.survey);
    RC_TRY(rc_grade_load(&reader->game_grade, capture->game_lut, encodings, err));
    RC_TRY(rc_grade_load(&reader->studio_grade, capture->lut, encodings, err));
    RC_TRY(
        rc_studio_listing_read(&reader->listing, &refit->arena, capture->studio, &refit->session->rig, err));
    const size_t frames = FIRST_SOLO + reader->light_count + reader->listing.trial_count;
    RC_ALLOC(reader->means, &refit->arena, frames * reader->evidence->shares.cell_count, err);
    RC_TRY(rc_parallel_for(frames, read_frame, reader, err));
    replace_evidence(reader);
    return RC_OK;
}

/* Keeps the offsets that this capture has a frame for too; the first capture gives them. */
static void narrow_choices(double *choices_deg, size_t *count, const box_reader *reader, bool first)
{
    double own_deg[RC_MAX_TRIAL_YAWS + 1] = {reader->survey->solo_yaw_deg};
    for (size_t t = 0; t < reader->listing.trial_count; t++)
        own_deg[t + 1] = reader->listing.trials[t].yaw_deg;
    size_t kept = 0;
    for (size_t i = 0; i < (first ? reader->listing.trial_count + 1 : *count); i++) {
        const double choice_deg = first ? own_deg[i] + reader->evidence->turn_deg : choices_deg[i];
        bool drawn = false;
        for (size_t t = 0; t <= reader->listing.trial_count; t++)
            drawn = drawn || own_deg[t] + reader->evidence->turn_deg == choice_deg;
        if (drawn)
            choices_deg[kept++] = choice_deg;
    }
    *count = kept;
}

rc_status rc_refit_use_studio_method(rc_refit *refit, rc_error *err)
{
    rc_fit_params *problem = &refit->problem;
    double *choices_deg;
    RC_ALLOC(choices_deg, &refit->arena, RC_MAX_TRIAL_YAWS + 1, err);
    size_t count = 0;
    for (size_t c = 0; c < refit->survey.capture_count; c++) {
        box_reader reader = {.survey = &refit->survey.surveys[c],
                             .evidence = &refit->survey.evidence[c],
                             .light_count = problem->rig->light_count};
        const rc_status status = read_capture(&reader, refit, err);
        rc_grade_free(reader.game_grade);
        rc_grade_free(reader.studio_grade);
        RC_TRY(status);
        narrow_choices(choices_deg, &count, &reader, c == 0);
    }
    problem->yaw_choices_deg = choices_deg;
    problem->yaw_choice_count = problem->hold_yaw ? 0 : count;
    problem->plain = problem->hold_yaw = true;
    return RC_OK;
}
