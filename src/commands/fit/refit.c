#include "commands/fit/steps.h"

#include <stdlib.h>
#include <string.h>

/* Far finer than any interval, and short enough to read in the Studio's source. */
static double rounded(double value, int digits)
{
    const double scale = value == 0 ? 1 : pow(10, digits - 1 - floor(log10(fabs(value))));
    return round(value * scale) / scale;
}

static rc_status finish_calibration(rc_refit *refit, rc_error *err)
{
    rc_calibration *table = &refit->fit.calibration;
    RC_TRY(rc_session_stamp(table, refit->session, err));
    for (size_t l = 0; l < refit->session->rig.light_count; l++)
        if (!isnan(refit->fit.gains[l].low))
            table->gains[l] = rounded(table->gains[l], 4);
    table->exposure =
        refit->problem.hold_exposure ? refit->problem.start.exposure : rounded(table->exposure, 4);
    if (!isnan(refit->fit.yaw_deg.low))
        table->yaw_offset_deg = round(100 * table->yaw_offset_deg) / 100;
    if (!(table->exposure >= RC_MIN_EXPOSURE && table->exposure <= RC_MAX_EXPOSURE))
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the captures ask for an exposure of %.3g, outside the Studio's %g to %g; check "
                       "\"rendered_with\" and the LUT",
                       refit->session->path, table->exposure, RC_MIN_EXPOSURE, RC_MAX_EXPOSURE);
    return RC_OK;
}

/* With the lights that the whole session leaves open held, as they are in its answer. */
static rc_status leave_captures_out(rc_refit *refit, rc_error *err)
{
    const size_t captures = refit->session->capture_count;
    if (captures < 2)
        return RC_OK;
    rc_fit_params problem = refit->problem;
    problem.free_count = 0;
    for (size_t set = 0; set < refit->problem.free_count; set++)
        if (refit->problem.free[set] & ~refit->fit.undetermined)
            problem.free[problem.free_count++] = refit->problem.free[set];
    problem.hold_yaw = isnan(refit->fit.yaw_deg.low);
    problem.start.yaw_offset_deg = refit->fit.calibration.yaw_offset_deg;
    refit->fold_count = captures < RC_MAX_FOLDS ? captures : RC_MAX_FOLDS;
    /* Among many captures, one has little say in the others' turns, so the folds need not start afresh. */
    return rc_fit_folds(refit->folds,
                        &(rc_validation){refit->fold_count, RC_FOLD_BY_CAPTURE, refit->survey.evidence,
                                         captures, &problem, captures > 4 ? &refit->fit : NULL},
                        err);
}

static rc_status run(rc_refit *refit, const char *path, rc_error *err)
{
    const rc_refit_params *params = &refit->params;
    RC_TRY(rc_session_open(&refit->session, path, &params->session, err));
    RC_TRY(rc_problem_from_names(&refit->problem, refit->session, params, err));
    RC_TRY(rc_survey_session(&refit->survey, refit->session, &params->survey, err));
    if (params->luminance && params->survey.boxes && !params->survey.mesh)
        RC_TRY(rc_refit_use_studio_method(refit, err));
    const rc_status status = rc_fit(&refit->fit, &refit->arena, refit->survey.evidence,
                                    refit->survey.capture_count, &refit->problem, err);
    if (status != RC_OK)
        return rc_fail(err, status, "%s: %s", refit->session->path, err->message);
    RC_TRY(finish_calibration(refit, err));
    RC_TRY(leave_captures_out(refit, err));
    RC_TRY(rc_refit_list_findings(refit, err));
    return rc_refit_advise(refit, err);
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
    rc_arena_free(&refit->arena);
    rc_survey_free(&refit->survey);
    rc_session_free(refit->session);
    free(refit);
}

typedef struct {
    const char **paths;
    rc_sha256 *hashes;
} hashing;

static rc_status hash_task(void *context, size_t index, rc_error *err)
{
    const hashing *files = context;
    return rc_file_sha256(&files->hashes[index], files->paths[index], err);
}

rc_status rc_refit_hash_inputs(rc_sha256 **out, rc_refit *refit, rc_error *err)
{
    RC_ALLOC(*out, &refit->arena, refit->survey.input_count, err);
    return rc_parallel_for(refit->survey.input_count, hash_task, &(hashing){refit->survey.inputs, *out}, err);
}
