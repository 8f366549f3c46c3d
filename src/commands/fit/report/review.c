#include "commands/fit/report/sitting.h"

static double capture_rms(const rc_evidence *evidence, const rc_capture_fit *fit)
{
    double squares = 0, weight = 0;
    for (size_t i = 0; i < evidence->shares.cell_count; i++)
        if (!isnan(fit->errors[i].after)) {
            squares += evidence->cells[i].weight * fit->errors[i].after * fit->errors[i].after;
            weight += evidence->cells[i].weight;
        }
    return sqrt(squares / weight);
}

static void choose_portraits(rc_review *review, size_t capture_count)
{
    bool chosen[RC_MAX_CAPTURES] = {0};
    while (review->portrait_count < RC_MAX_PORTRAITS && review->portrait_count < capture_count) {
        size_t worst = capture_count;
        for (size_t c = 0; c < capture_count; c++)
            if (!chosen[c] && (worst == capture_count || review->capture_rms[c] > review->capture_rms[worst]))
                worst = c;
        chosen[worst] = true;
        review->portraits[review->portrait_count++].capture = worst;
    }
}

rc_status rc_refit_review(rc_review *out, rc_refit *refit, rc_error *err)
{
    const rc_survey *survey = &refit->survey;
    *out = (rc_review){0};
    for (size_t c = 0; c < survey->capture_count; c++)
        out->capture_rms[c] = capture_rms(&survey->evidence[c], &refit->fit.captures[c]);
    choose_portraits(out, survey->capture_count);
    RC_TRY(rc_portraits_paint(out->portraits, out->portrait_count, refit, err));
    RC_TRY(rc_fit_yaw_profile(&out->yaw_profile, &refit->fit, survey->evidence, survey->capture_count,
                              &refit->problem, err));
    return rc_refit_hash_inputs(&out->hashes, refit, err);
}

void rc_review_shares(double *shares, const rc_evidence *evidence, size_t cell,
                      const rc_calibration *calibration)
{
    double total = 0;
    for (size_t l = 0; l < evidence->shares.light_count; l++) {
        rc_calibration alone = {.exposure = 1, .yaw_offset_deg = calibration->yaw_offset_deg};
        alone.gains[l] = calibration->gains[l];
        const rc_linear_rgb light = rc_evidence_light(evidence, cell, &alone);
        shares[l] = rc_linear_luminance(light);
        total += shares[l];
    }
    for (size_t l = 0; total > 0 && l < evidence->shares.light_count; l++)
        shares[l] /= total;
}
