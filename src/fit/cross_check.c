#include "fit/cross_check.h"

#include "fit/determine.h"
#include <string.h>

/* A held light is tried if it gives this much of the face's light, and is suspect if it then moves by this
 * much. */
static const double LEAST_SHARE = 0.02, SUSPECT_CHANGE = 0.2;
/* Freeing lights that are right takes up to a fifth off the scatter, by soaking up differences in shading. */
static const double TELLING_SCATTER = 0.7;

/* Each value's gap to the other model's is taken as `part` of a standard deviation more. True if some gain or
 * the yaw was more than two from it. */
static bool widen(rc_uncertainty *uncertainty, const rc_model *model, const rc_model *other, double part)
{
    bool apart = false;
    for (int i = 0; i < RC_REPORTED_COUNT; i++) {
        const bool is_gain = i < RC_GAIN + (int)model->params->free_count;
        if (!is_gain && i != RC_YAW && i != RC_AMBIENT && i != RC_LOG_EXPOSURE)
            continue;
        const double gap = i == RC_LOG_EXPOSURE ? rc_model_level(other) - rc_model_level(model)
                                                : other->value[i] - model->value[i];
        apart = apart || (i <= RC_YAW && fabs(gap) > 2 * uncertainty->sd[i]);
        uncertainty->sd[i] = hypot(uncertainty->sd[i], part * gap);
    }
    return apart;
}

rc_status rc_check_in_luminance(rc_fit_result *out, rc_uncertainty *uncertainty, const rc_model *model,
                                rc_arena *arena, rc_error *err)
{
    rc_fit_params params = *model->params;
    params.luminance = true;
    rc_model *grey;
    RC_TRY(rc_model_create(&grey, arena, model->evidence, model->capture_count, &params, err));
    memcpy(grey->value, model->value, RC_SPREAD * sizeof(double));
    memcpy(grey->prior_sd, model->prior_sd, RC_SPREAD * sizeof(double));
    memcpy(grey->gauge, model->gauge, sizeof grey->gauge);
    RC_TRY(rc_model_solve(grey, err));
    out->in_luminance = rc_model_calibration(grey);
    out->colour_disagrees = widen(uncertainty, model, grey, 0.5);
    return RC_OK;
}

static double total_scatter(const rc_model *model)
{
    double sum = 0;
    for (size_t c = 0; c < model->capture_count; c++)
        sum += model->scatter[c][0];
    return sum;
}

rc_status rc_check_held_lights(rc_fit_result *out, rc_uncertainty *uncertainty, const rc_model *model,
                               rc_arena *arena, rc_error *err)
{
    rc_fit_params params = *model->params;
    const size_t own = params.free_count;
    double shares[RC_MAX_LIGHTS];
    rc_model_light_shares(shares, model);
    for (size_t l = 0; l < params.rig->light_count; l++)
        if (model->set_of_light[l] < 0 && shares[l] >= LEAST_SHARE)
            params.free[params.free_count++] = rc_light_bit(l);
    if (params.free_count == own)
        return RC_OK;
    rc_model *freer;
    RC_TRY(rc_model_create(&freer, arena, model->evidence, model->capture_count, &params, err));
    for (int i = 0; i < RC_PARAMETER_COUNT; i++)
        if (i < RC_GAIN + (int)own || i >= RC_YAW) {
            freer->value[i] = model->value[i];
            freer->prior_sd[i] = model->prior_sd[i];
        }
    RC_TRY(rc_model_solve_scaled(freer, err));
    if (total_scatter(freer) > TELLING_SCATTER * total_scatter(model))
        return RC_OK;
    const rc_light_set rims =
        rc_rig_group(params.rig, RC_GROUP_RIMS); /* they move with any change of shading */
    for (size_t set = own; set < params.free_count; set++)
        if (fabs(freer->value[RC_GAIN + set] / freer->centre[RC_GAIN + set] - 1) >
            (params.free[set] & rims ? 3 : 1) * SUSPECT_CHANGE)
            out->suspects |= params.free[set];
    if (out->suspects)
        widen(uncertainty, model, freer, 0.6);
    return RC_OK;
}
