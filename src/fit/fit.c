#include "fit/fit.h"

#include "fit/cross_check.h"
#include "fit/determine.h"
#include <gsl/gsl_cdf.h>

#include <string.h>

/* Error that no residual shows, as standard deviations: a shading model can be wrong in just the way that a
 * gain or the yaw would explain. */
static const double UNSEEN_GAIN = 0.03;
static const double UNSEEN_YAW_DEG = 0.2;
static const double UNSEEN_EXPOSURE = 0.01;
/* A weak light is known no better in absolute terms than one at this gain. The rims show only as grazing
 * highlights, where shading models differ most. */
static const double WEAK_GAIN = 0.8, UNSEEN_RIM_GAIN = 0.15;
/* And more for each degree by which the yaw lies outside the frames drawn, where shadows are taken not to
 * move. */
static const double GAIN_PER_DEGREE = 0.004, YAW_PER_DEGREE = 0.1;
/* A cell is an outlier when its luminance is off by this many times the scatter, and by this much. */
static const double OUTLIER_SCATTERS = 5, OUTLIER_LOG = 0.15;

static const rc_interval NO_INTERVAL = {NAN, NAN};

static rc_status count_cells(size_t *count, const rc_model *model, rc_error *err)
{
    *count = 0;
    for (size_t i = 0; i < model->cell_count; i++)
        *count += model->cells[i].prior_weight > 0;
    const size_t needed = model->params->free_count + 4 + (model->params->plain ? 0 : model->capture_count);
    if (*count < needed)
        return rc_fail(err, RC_ERR_DATA,
                       "only %zu regions can be measured, and this fit needs %zu; add a mask or more boxes",
                       *count, needed);
    return RC_OK;
}

static double degrees_beyond_frames(const rc_model *model)
{
    double sum = 0;
    for (size_t c = 0; c < model->capture_count; c++) {
        const rc_evidence *evidence = &model->evidence[c];
        const double yaw_deg = model->value[RC_YAW] - evidence->turn_deg;
        sum += fabs(yaw_deg - rc_clamp(yaw_deg, evidence->measured_from_deg, evidence->measured_to_deg));
    }
    return sum / (double)model->capture_count;
}

/* The standard error of the captures' mean level: V's skin differs between them, so the exposure is known no
 * better. */
static double level_spread(const rc_model *model)
{
    const double level = rc_model_level(model);
    double variance = 0;
    for (size_t g = 0; g < model->capture_count * RC_MATERIAL_COUNT; g++) {
        const double part = rc_model_level_weight(model, g);
        variance +=
            part > 0 && part < 1 ? part * part / (1 - part) * pow(model->groups[g].mean[0] - level, 2) : 0;
    }
    return sqrt(variance);
}

static void allow_for_the_unseen(rc_uncertainty *uncertainty, const rc_model *model)
{
    const double beyond_deg = degrees_beyond_frames(model);
    double share_sd = 0;
    for (size_t c = 0; c < model->capture_count; c++)
        share_sd = rc_max(share_sd, model->evidence[c].share_sd);
    const double relative = hypot(hypot(UNSEEN_GAIN, share_sd), GAIN_PER_DEGREE * beyond_deg);
    for (size_t set = 0; set < model->params->free_count; set++) {
        const bool rim = model->params->free[set] & rc_rig_group(model->params->rig, RC_GROUP_RIMS);
        uncertainty->sd[RC_GAIN + set] =
            hypot(uncertainty->sd[RC_GAIN + set], hypot(relative, rim ? UNSEEN_RIM_GAIN : 0) *
                                                      rc_max(model->value[RC_GAIN + set], WEAK_GAIN));
    }
    uncertainty->sd[RC_YAW] =
        hypot(uncertainty->sd[RC_YAW], hypot(UNSEEN_YAW_DEG, YAW_PER_DEGREE * beyond_deg));
    uncertainty->sd[RC_LOG_EXPOSURE] =
        hypot(uncertainty->sd[RC_LOG_EXPOSURE],
              hypot(hypot(UNSEEN_EXPOSURE, GAIN_PER_DEGREE * beyond_deg / 2), level_spread(model)));
}

static rc_interval around(double value, double half_width, double least)
{
    return (rc_interval){rc_max(value - half_width, least), value + half_width};
}

static rc_estimate factor_around(double log_value, double half_width)
{
    return (rc_estimate){exp(log_value), {exp(log_value - half_width), exp(log_value + half_width)}};
}

static void report_values(rc_fit_result *out, const rc_model *model, const double *sd)
{
    const rc_fit_params *params = model->params;
    const double reach = gsl_cdf_tdist_Pinv(0.975, (double)(out->cell_count - params->free_count - 2));
    out->calibration = rc_model_calibration(model);
    for (size_t l = 0; l < params->rig->light_count; l++) {
        const int set = model->set_of_light[l];
        if (set >= 0 && model->base_gain[l] == 0) /* no factor on its group can move it */
            out->undetermined |= rc_light_bit(l);
        const bool fitted = set >= 0 && !(out->undetermined & rc_light_bit(l));
        out->gains[l] =
            fitted ? around(out->calibration.gains[l], reach * sd[RC_GAIN + set] * model->base_gain[l], 0)
                   : NO_INTERVAL;
        if (!fitted)
            out->calibration.gains[l] = params->start.gains[l];
    }
    out->exposure = params->hold_exposure
                        ? NO_INTERVAL
                        : factor_around(log(out->calibration.exposure), reach * sd[RC_LOG_EXPOSURE]).interval;
    out->yaw_deg = model->prior_sd[RC_YAW] > 0 ? around(model->value[RC_YAW], reach * sd[RC_YAW], -INFINITY)
                                               : NO_INTERVAL;
    const rc_estimate unknown = {NAN, NO_INTERVAL};
    out->ambient = params->ambient
                       ? (rc_estimate){model->value[RC_AMBIENT],
                                       around(model->value[RC_AMBIENT], reach * sd[RC_AMBIENT], 0)}
                       : unknown;
    for (int i = 0; i < 2 * RC_GROUP_COUNT; i++) {
        const double prior_sd = model->prior_sd[RC_COLOUR + i];
        const bool fitted = params->colours && prior_sd > 0 && sd[RC_COLOUR + i] < prior_sd / 2;
        out->colours[i / 2][i % 2] =
            fitted ? factor_around(model->value[RC_COLOUR + i], reach * sd[RC_COLOUR + i]) : unknown;
    }
}

/* The ambient's own uncertainty, with the exposure frozen where the fit has put it. */
static rc_status freeze_exposure_for_ambient(rc_uncertainty *uncertainty, const rc_model *model,
                                             rc_arena *arena, rc_error *err)
{
    rc_model frozen = *model;
    frozen.hold_exposure = true;
    frozen.log_exposure = rc_model_level(model);
    frozen.prior_sd[RC_AMBIENT] = 1;
    rc_uncertainty *own;
    RC_ALLOC(own, arena, 1, err);
    RC_TRY(rc_model_uncertainty(own, &frozen, err));
    uncertainty->sd[RC_AMBIENT] = own->sd[RC_AMBIENT];
    return RC_OK;
}

static void report_capture(rc_capture_fit *out, const rc_model *model, size_t capture, double log_exposure)
{
    const double *mean = model->groups[model->params->plain ? 0 : capture * RC_MATERIAL_COUNT].mean;
    const double red = exp(mean[1]), blue = exp(mean[2]), luminance = rc_luminance(red, 1, blue);
    out->level = exp(mean[0] - log_exposure);
    memcpy(out->tint, (const double[]){red / luminance, 1 / luminance, blue / luminance}, sizeof out->tint);
    out->yaw_deg = model->value[RC_YAW] - model->evidence[capture].turn_deg - model->value[RC_TURN + capture];
    out->scatter = model->scatter[capture][0];
}

/* The error of a calibration as the Studio would draw it, with no allowance but a level for each capture
 * about the shared exposure. */
static rc_status find_errors(double **errors, const rc_model *model, const rc_calibration *calibration,
                             double ambient, rc_arena *arena, rc_error *err)
{
    const rc_fit_params params = {.rig = model->params->rig,
                                  .start = *calibration,
                                  .hold_yaw = true,
                                  .luminance = true,
                                  .plain = model->params->plain};
    rc_model *drawn;
    RC_TRY(rc_model_create(&drawn, arena, model->evidence, model->capture_count, &params, err));
    drawn->value[RC_AMBIENT] = ambient;
    RC_TRY(rc_model_settle(drawn, err));
    RC_ALLOC(*errors, arena, model->cell_count, err);
    const double offset = rc_model_level(drawn) - log(calibration->exposure);
    for (size_t i = 0; i < model->cell_count; i++) {
        const rc_model_cell *cell = &drawn->cells[i];
        (*errors)[i] =
            cell->measurable && drawn->groups[cell->group].weight > 0 ? cell->error[0] + offset : NAN;
    }
    return RC_OK;
}

static rc_status report_errors(rc_fit_result *out, rc_arena *arena, const rc_model *model, rc_arena *scratch,
                               rc_error *err)
{
    RC_ALLOC(out->captures, arena, model->capture_count, err);
    for (size_t c = 0; c < model->capture_count; c++) {
        report_capture(&out->captures[c], model, c, log(out->calibration.exposure));
        RC_ALLOC(out->captures[c].errors, arena, model->evidence[c].shares.cell_count, err);
    }
    double *before, *after, weight = 0;
    RC_TRY(find_errors(&before, model, &model->params->start, 0, scratch, err));
    RC_TRY(find_errors(&after, model, &out->calibration, model->value[RC_AMBIENT], scratch, err));
    for (size_t i = 0; i < model->cell_count; i++) {
        const rc_model_cell *cell = &model->cells[i];
        const bool outlier =
            !isnan(after[i]) && !model->params->plain &&
            fabs(cell->error[0]) >
                cell->doubt * rc_max(OUTLIER_SCATTERS * model->scatter[cell->capture][0], OUTLIER_LOG);
        out->captures[cell->capture].errors[cell->index] = (rc_cell_error){before[i], after[i], outlier};
        out->outlier_count += outlier && cell->prior_weight > 0;
        if (cell->prior_weight > 0 && !outlier) {
            out->rms_before += cell->prior_weight * before[i] * before[i];
            out->rms_after += cell->prior_weight * after[i] * after[i];
            weight += cell->prior_weight;
        }
    }
    out->rms_before = sqrt(out->rms_before / weight);
    out->rms_after = sqrt(out->rms_after / weight);
    return RC_OK;
}

static rc_status fit(rc_fit_result *out, rc_arena *arena, rc_model *model, rc_arena *scratch, rc_error *err)
{
    rc_uncertainty *uncertainty;
    RC_ALLOC(uncertainty, scratch, 1, err);
    RC_TRY(count_cells(&out->cell_count, model, err));
    RC_TRY(rc_model_determine(out, uncertainty, model, err));
    out->rounds = model->rounds;
    if (model->params->ambient)
        RC_TRY(freeze_exposure_for_ambient(uncertainty, model, scratch, err));
    allow_for_the_unseen(uncertainty, model);
    if (!model->params->luminance)
        RC_TRY(rc_check_in_luminance(out, uncertainty, model, scratch, err));
    if (!model->params->plain)
        RC_TRY(rc_check_held_lights(out, uncertainty, model, scratch, err));
    report_values(out, model, uncertainty->sd);
    return report_errors(out, arena, model, scratch, err);
}

rc_status rc_fit(rc_fit_result *out, rc_arena *arena, const rc_evidence *evidence, size_t capture_count,
                 const rc_fit_params *params, rc_error *err)
{
    *out = (rc_fit_result){.in_luminance.exposure = NAN};
    rc_arena scratch = {0};
    rc_model *model;
    rc_status status = rc_model_create(&model, &scratch, evidence, capture_count, params, err);
    if (status == RC_OK)
        status = fit(out, arena, model, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}
