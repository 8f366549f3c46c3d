#include <rigcal/report.h>

#include "capture/survey.h"
#include "commands/fit/hashes.h"
#include "commands/fit/report/portrait.h"
#include "fit/yaw_profile.h"

/* The Studio's method has errors for its boxes alone, and weighs them alike. */
static double capture_rms(const rc_refit *refit, size_t capture)
{
    const rc_evidence *evidence = &refit->evidence[capture];
    const rc_cell_error *errors = refit->fit.captures[capture].errors;
    double squares = 0, total = 0;
    for (size_t i = 0; i < evidence->cell_count; i++)
        if (!isnan(errors[i].after)) {
            const double weight = refit->params.studio_method ? 1 : evidence->cells[i].weight;
            squares += weight * errors[i].after * errors[i].after;
            total += weight;
        }
    return sqrt(squares / total);
}

static void choose_portraits(rc_review *review, size_t capture_count)
{
    bool chosen[RC_KEPT_PICTURES] = {0};
    capture_count = capture_count < RC_KEPT_PICTURES ? capture_count : RC_KEPT_PICTURES;
    while (review->portrait_count < RC_MAX_PORTRAITS && review->portrait_count < capture_count) {
        size_t worst = capture_count;
        for (size_t c = 0; c < capture_count; c++)
            if (!chosen[c] && (worst == capture_count || review->capture_rms[c] > review->capture_rms[worst]))
                worst = c;
        chosen[worst] = true;
        review->portraits[review->portrait_count++].capture = worst;
    }
}

typedef struct {
    rc_review *review;
    rc_refit *refit;
} reviewing;

static rc_status paint_task(void *context, size_t index, rc_error *err)
{
    rc_review *review = ((const reviewing *)context)->review;
    rc_refit *refit = ((const reviewing *)context)->refit;
    rc_portrait *portrait = &review->portraits[index];
    const rc_sighting *sighting = &refit->survey->sightings[portrait->capture];
    return rc_portrait_paint(portrait, &refit->arena, sighting, &refit->session->rig,
                             (const rc_calibration[]){refit->problem->start, refit->fit.calibration}, err);
}

rc_status rc_refit_review(rc_review *out, rc_refit *refit, rc_error *err)
{
    *out = (rc_review){0};
    for (size_t c = 0; c < refit->session->capture_count; c++)
        out->capture_rms[c] = capture_rms(refit, c);
    choose_portraits(out, refit->session->capture_count);
    RC_TRY(rc_parallel_for(out->portrait_count, paint_task, &(reviewing){out, refit}, err));
    if (!refit->params.studio_method)
        RC_TRY(rc_fit_yaw_profile(&out->yaw_profile, refit->evidence, refit->session->capture_count,
                                  refit->problem, err));
    return rc_refit_hash_inputs(&out->hashes, refit, err);
}
