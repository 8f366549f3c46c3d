/* The stages in their order: session, survey, evidence, fit, verdict. */
#include <rigcal/refit.h>

#include "capture/folder/stamp.h"
#include "capture/gather.h"
#include "commands/fit/findings.h"
#include "commands/fit/notes.h"
#include "commands/fit/problem.h"
#include "commands/fit/studio_method.h"
#include "commands/fit/verdict.h"
#include "fit/assumptions.h"
#include "fit/fit.h"
#include <stdlib.h>

/* Far finer than any interval, and short enough to read in the Studio's source. */
static double rounded(double value, int digits)
{
    const double scale = value == 0 ? 1 : pow(10, digits - 1 - floor(log10(fabs(value))));
    return round(value * scale) / scale;
}

static rc_status finish_calibration(rc_refit *refit, rc_error *err)
{
    rc_calibration *table = &refit->fit.calibration;
    const rc_calibration *old = &refit->problem->start;
    for (size_t l = 0; l < refit->session->rig.light_count; l++)
        if (table->gains[l] != old->gains[l])
            table->gains[l] = table->gains[l] < 1e-4 ? 0 : rounded(table->gains[l], 4);
    if (table->exposure != old->exposure)
        table->exposure = rounded(table->exposure, 4);
    if (table->yaw_offset_deg != old->yaw_offset_deg)
        table->yaw_offset_deg = round(100 * table->yaw_offset_deg) / 100;
    return rc_session_stamp(table, refit->session, err);
}

static rc_status solve(rc_refit *refit, rc_error *err)
{
    const size_t captures = refit->session->capture_count;
    rc_fit_params *problem = refit->problem;
    if (refit->params.studio_method)
        return rc_fit_by_studio_method(&refit->fit, &refit->arena, refit->survey, problem, err);
    problem->first_yaw_deg = rc_survey_likeliest_yaw(refit->survey);
    problem->hold_exposure |= !rc_evidence_has_albedo(refit->evidence, captures);
    refit->fold_count = captures < 2 ? 0 : captures < RC_MAX_FOLDS ? captures : RC_MAX_FOLDS;
    const rc_status status = rc_fit(&refit->fit, refit->folds, refit->fold_count, &refit->arena,
                                    refit->evidence, captures, problem, err);
    return status == RC_OK ? RC_OK : rc_fail(err, status, "%s: %s", refit->session->path, err->message);
}

static rc_status run(rc_refit *refit, const char *path, rc_error *err)
{
    const rc_refit_params *params = &refit->params;
    RC_ALLOC(refit->survey, &refit->arena, 1, err);
    RC_ALLOC(refit->problem, &refit->arena, 1, err);
    RC_TRY(rc_session_open(&refit->session, path, &params->session, err));
    RC_TRY(rc_problem_from_names(refit->problem, refit->session, params, err));
    RC_TRY(rc_survey_session(refit->survey, refit->session, &params->survey, err));
    RC_TRY(rc_gather_evidence(
        &refit->evidence, &refit->arena, refit->survey,
        &(rc_gather_params){.yaws_deg = &refit->problem->start.yaw_offset_deg, .yaw_count = 1}, err));
    RC_TRY(solve(refit, err));
    RC_TRY(finish_calibration(refit, err));
    RC_TRY(rc_refit_list_findings(refit, err));
    RC_TRY(rc_refit_judge(refit, err));
    return rc_refit_add_notes(refit, err);
}

rc_status rc_refit_session(rc_refit **out, const char *path, const rc_refit_params *params, rc_error *err)
{
    *out = NULL;
    rc_refit *refit = calloc(1, sizeof *refit);
    if (!refit)
        return rc_fail_memory(err);
    refit->params = *params;
    const rc_status status = run(refit, path, err);
    if (status == RC_OK)
        *out = refit;
    else
        rc_refit_free(refit);
    return status;
}

void rc_refit_free(rc_refit *refit)
{
    if (!refit)
        return;
    rc_survey_free(refit->survey);
    rc_arena_free(&refit->arena);
    rc_session_free(refit->session);
    free(refit);
}
