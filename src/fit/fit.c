#include "fit/fit.h"

#include "fit/assumptions.h"
#include "fit/cross_check.h"
#include "fit/errors.h"
#include <string.h>

static const rc_interval NO_INTERVAL = {NAN, NAN, NAN, NAN};

/* With a column for each held light that gives the face enough to be tried. */
static rc_status set_up(rc_system **out, rc_descent *descent, rc_arena *arena, const rc_evidence *evidence,
                        size_t capture_count, const rc_fit_params *params, rc_error *err)
{
    rc_model *model;
    RC_TRY(rc_model_create(&model, arena, evidence, capture_count, params, err));
    for (size_t c = 0; c < capture_count; c++)
        if (model->captures[c].fitted < RC_OWN_COUNT)
            return rc_fail(err, RC_ERR_DATA,
                           "only %zu cells of a capture can be measured, which is too few to fit",
                           model->captures[c].fitted);
    double shares[RC_MAX_LIGHTS];
    rc_model_light_shares(shares, model);
    rc_light_set tried = 0;
    for (size_t l = 0; l < params->rig->light_count; l++)
        tried |= model->set_of_light[l] < 0 && shares[l] >= RC_LEAST_TELLING_SHARE ? rc_light_bit(l) : 0;
    RC_TRY(rc_system_create(out, arena, model, tried, err));
    return rc_model_start(descent, *out, err);
}

static void find_confounded(rc_fit_result *out, const rc_uncertainty *uncertainty, const rc_model *model)
{
    const rc_fit_params *params = model->params;
    for (size_t a = 0; a < params->free_count; a++)
        for (size_t b = a + 1; b < params->free_count && out->confounded_count < RC_COUNT(out->confounded);
             b++)
            /* Gains that rise together share an error in the exposure; those that trade off are mistaken for
             * each other. */
            if (uncertainty->correlation[a][b] < -RC_CONFOUNDED_CORRELATION &&
                !(model->priors.gauge[a] > 0 && model->priors.gauge[b] > 0))
                out->confounded[out->confounded_count++] =
                    (rc_confounded){params->free[a], params->free[b], uncertainty->correlation[a][b]};
}

/* Holds what the captures leave open at its old value, and solves for the rest. */
static rc_status determine(rc_fit_result *out, rc_descent *descent, rc_uncertainty *uncertainty,
                           rc_system *system, rc_error *err)
{
    rc_model *model = system->model;
    rc_priors *priors = &model->priors;
    double first[RC_REPORTED_COUNT];
    memcpy(first, model->value, sizeof model->value);
    first[RC_LOG_EXPOSURE] = system->level;
    out->yaw_tried_deg = remainder(model->value[RC_YAW], 360);
    out->yaw_undetermined = priors->sd[RC_YAW] > 0 &&
                            (rc_uncertainty_sd(uncertainty, RC_YAW) > RC_MOST_YAW_SD_DEG ||
                             !rc_evidence_blend(model->captures[0].evidence, model->value[RC_YAW]).inside);
    if (out->yaw_undetermined) {
        priors->centre[RC_YAW] = model->params->start.yaw_offset_deg;
        priors->sd[RC_YAW] = 0;
    }
    /* The old gains of the key and the fills are only an earlier fit's, so a wide answer is worth more there.
     */
    const rc_rig *rig = model->params->rig;
    const rc_light_set fitted_before = rc_rig_group(rig, RC_GROUP_KEY) | rc_rig_group(rig, RC_GROUP_FILLS);
    for (int set = 0; set < (int)model->params->free_count; set++) {
        const rc_light_set lights = model->params->free[set];
        const bool whole_group =
            lights == rc_rig_group(rig, rc_light_group(rig->lights[__builtin_ctzll(lights)].name));
        const double most_sd = RC_MOST_GAIN_SD * (whole_group && (lights & fitted_before) ? 2 : 1);
        if (!(rc_uncertainty_sd(uncertainty, RC_GAIN + set) <=
              most_sd * rc_max(model->value[RC_GAIN + set], 1))) {
            out->undetermined |= lights;
            priors->sd[RC_GAIN + set] = 0;
        } else if (priors->gauge[set] > 0) {
            out->anchors |= lights;
        }
    }
    if (!out->undetermined && !out->yaw_undetermined)
        return RC_OK;
    RC_TRY(rc_model_solve(descent, system, err));
    /* What holding moved is error of the holding's own making. */
    for (int i = 0; i < RC_REPORTED_COUNT; i++)
        uncertainty->assumed[i] +=
            pow(((i == RC_LOG_EXPOSURE ? system->level : model->value[i]) - first[i]) / 2, 2);
    return RC_OK;
}

static rc_interval around(const rc_uncertainty *uncertainty, int which, double value, double scale,
                          double least)
{
    const double reach = scale * RC_SDS_AT_95, half_width = reach * rc_uncertainty_sd(uncertainty, which);
    return (rc_interval){rc_max(value - half_width, least), rc_max(value + half_width, least),
                         reach * sqrt(uncertainty->measured[which]),
                         reach * sqrt(uncertainty->assumed[which])};
}

static rc_estimate factor_around(const rc_uncertainty *uncertainty, int which, double log_value)
{
    const rc_interval logs = around(uncertainty, which, log_value, 1, -INFINITY);
    const double value = exp(log_value);
    return (rc_estimate){value, {exp(logs.low), exp(logs.high), value * logs.measured, value * logs.assumed}};
}

static void report_values(rc_fit_result *out, const rc_system *system, const rc_uncertainty *uncertainty)
{
    const rc_model *model = system->model;
    const rc_fit_params *params = model->params;
    const double *value = model->value;
    out->calibration = rc_model_calibration(model, value, system->level);
    for (size_t l = 0; l < params->rig->light_count; l++) {
        const int set = model->set_of_light[l];
        if (set >= 0 && model->base_gain[l] == 0) /* no factor on its group can move it */
            out->undetermined |= rc_light_bit(l);
        const bool fitted = set >= 0 && !(out->undetermined & rc_light_bit(l));
        out->gains[l] =
            fitted ? around(uncertainty, RC_GAIN + set, out->calibration.gains[l], model->base_gain[l], 0)
                   : NO_INTERVAL;
        if (!fitted)
            out->calibration.gains[l] = params->start.gains[l];
    }
    out->exposure = params->hold_exposure
                        ? NO_INTERVAL
                        : factor_around(uncertainty, RC_LOG_EXPOSURE, system->level).interval;
    out->yaw_deg = NO_INTERVAL;
    if (model->priors.sd[RC_YAW] > 0)
        out->yaw_deg = around(uncertainty, RC_YAW, out->calibration.yaw_offset_deg, 1, -INFINITY);
    else
        out->calibration.yaw_offset_deg = params->start.yaw_offset_deg;
    const rc_estimate unknown = {NAN, NO_INTERVAL};
    out->ambient = params->ambient || out->disturbances[RC_DISTURBANCE_AMBIENT].evident
                       ? (rc_estimate){rc_max(value[RC_AMBIENT], 0),
                                       around(uncertainty, RC_AMBIENT, value[RC_AMBIENT], 1, 0)}
                       : unknown;
    for (int i = RC_COLOUR; i < RC_ALLOWANCE; i++) {
        const bool fitted = params->colours && rc_uncertainty_sd(uncertainty, i) < model->priors.sd[i] / 2;
        out->colours[(i - RC_COLOUR) / 2][(i - RC_COLOUR) % 2] =
            fitted ? factor_around(uncertainty, i, value[i]) : unknown;
    }
    out->shading = (rc_shading_fit){{value[RC_NEAR], value[RC_NEAR + 1], value[RC_NEAR + 2]},
                                    {value[RC_FAR], value[RC_FAR + 1], value[RC_FAR + 2]},
                                    value[RC_GLOSS],
                                    value[RC_SHARP_GLOSS],
                                    value[RC_BROAD_GLOSS],
                                    value[RC_ALLOWANCE + RC_ALLOW_CONTRAST],
                                    value[RC_CASTING],
                                    value[RC_ALLOWANCE + RC_ALLOW_BOUNCE],
                                    value[RC_ALLOWANCE + RC_ALLOW_BLOOM]};
}

static rc_status conclude(rc_fit_result *out, rc_descent *descent, rc_system *system, rc_arena *arena,
                          rc_arena *scratch, rc_error *err)
{
    const rc_model *model = system->model;
    rc_uncertainty *uncertainty;
    RC_ALLOC(uncertainty, scratch, 1, err);
    RC_TRY(rc_check_disturbances(out->disturbances, descent, system, err));
    RC_TRY(rc_system_uncertainty(uncertainty, system, &model->priors, err));
    find_confounded(out, uncertainty, model);
    RC_TRY(determine(out, descent, uncertainty, system, err));
    out->rms_left = rc_model_rms_left(model);
    rc_allow_for_the_unseen(uncertainty, model, out->rms_left);
    RC_TRY(rc_check_nearby_models(out, uncertainty, system, err));
    if (model->params->hold_yaw) {
        rc_fit_params params = *model->params;
        params.hold_yaw = false;
        rc_system *freed;
        RC_TRY(set_up(&freed, &(rc_descent){0}, scratch, model->captures->evidence, model->capture_count,
                      &params, err));
        RC_TRY(rc_check_held_yaw(out, uncertainty, system, freed, err));
    }
    RC_TRY(rc_check_against_old(out, system, err));
    report_values(out, system, uncertainty);
    out->steps = descent->steps;
    out->stop = descent->stop;
    return rc_fit_report_errors(out, arena, model, err);
}

rc_status rc_fit(rc_fit_result *out, rc_fold *folds, size_t fold_count, rc_arena *arena,
                 const rc_evidence *evidence, size_t capture_count, const rc_fit_params *params,
                 rc_error *err)
{
    *out = (rc_fit_result){.in_luminance.exposure = NAN};
    rc_arena scratch = {0};
    rc_descent descent = {0};
    rc_system *system;
    rc_status status = set_up(&system, &descent, &scratch, evidence, capture_count, params, err);
    if (status == RC_OK)
        status = conclude(out, &descent, system, arena, &scratch, err);
    if (status == RC_OK)
        status = rc_system_folds(folds, fold_count, RC_FOLD_BY_CAPTURE, system, &system->model->priors, err);
    rc_arena_free(&scratch);
    return status;
}

rc_status rc_fit_score(rc_fold *folds, const rc_evidence *evidence, size_t capture_count,
                       const rc_fit_params *params, rc_error *err)
{
    rc_arena arena = {0};
    rc_system *system;
    rc_status status = set_up(&system, &(rc_descent){0}, &arena, evidence, capture_count, params, err);
    if (status == RC_OK)
        status =
            rc_system_folds(folds, RC_PLACE_FOLDS, RC_FOLD_BY_PLACE, system, &system->model->priors, err);
    rc_arena_free(&arena);
    return status;
}
