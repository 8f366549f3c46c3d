#include "fit/determine.h"

#include <string.h>

/* With less of the face's light than this, the held lights cannot tell the exposure from a common gain. */
static const double LEAST_HELD_SHARE = 0.1;
/* A light within this of the typical one's change counts as unchanged when the scale is fixed. */
static const double ANCHOR_TOLERANCE = 0.15;
/* Past these standard deviations a value is undetermined. A gain's is relative to the gain, or to 1 if that
 * is more. */
static const double MOST_GAIN_SD = 0.3, MOST_YAW_SD_DEG = 7;
static const double CONFOUNDED_CORRELATION = 0.85;

static void hold(rc_model *model, int parameter, double value)
{
    model->value[parameter] = value;
    model->prior_sd[parameter] = 0;
}

/* Fills shares[set], and returns what is left for the held lights. */
static double find_set_shares(double *shares, const rc_model *model)
{
    double by_light[RC_MAX_LIGHTS], held = 1;
    rc_model_light_shares(by_light, model);
    memset(shares, 0, RC_MAX_LIGHTS * sizeof *shares);
    for (size_t l = 0; l < model->params->rig->light_count; l++)
        if (model->set_of_light[l] >= 0) {
            shares[model->set_of_light[l]] += by_light[l];
            held -= by_light[l];
        }
    return held;
}

static double change_of(const rc_model *model, size_t set)
{
    return model->value[RC_GAIN + set] / model->centre[RC_GAIN + set];
}

/* The change that splits the anchors' light in half. */
static double typical_change(const rc_model *model, const double *weights)
{
    double best = 1, least = INFINITY;
    for (size_t a = 0; a < model->params->free_count; a++) {
        if (weights[a] == 0)
            continue;
        double distance = 0;
        for (size_t b = 0; b < model->params->free_count; b++)
            distance += weights[b] > 0 ? weights[b] * fabs(change_of(model, a) - change_of(model, b)) : 0;
        if (distance < least) {
            least = distance;
            best = change_of(model, a);
        }
    }
    return best;
}

static void set_gauge(rc_model *model, const double *weights)
{
    for (size_t set = 0; set < model->params->free_count; set++)
        model->gauge[set] = weights[set] > 0 ? weights[set] / model->centre[RC_GAIN + set] : 0;
}

rc_status rc_model_solve_scaled(rc_model *model, rc_error *err)
{
    double shares[RC_MAX_LIGHTS], weights[RC_MAX_LIGHTS] = {0}, total = 0;
    if (model->hold_exposure || find_set_shares(shares, model) >= LEAST_HELD_SHARE)
        return rc_model_solve(model, err);

    /* The key and the fills are the lights known to differ from their data, so the others set the scale. */
    const rc_fit_params *params = model->params;
    const rc_light_set suspects =
        rc_rig_group(params->rig, RC_GROUP_KEY) | rc_rig_group(params->rig, RC_GROUP_FILLS);
    for (size_t set = 0; set < params->free_count; set++) {
        weights[set] = params->free[set] & suspects || shares[set] < 0.01 ? 0 : shares[set];
        total += weights[set];
    }
    if (total < LEAST_HELD_SHARE)
        memcpy(weights, shares, sizeof weights);
    set_gauge(model, weights);
    RC_TRY(rc_model_solve(model, err));
    const double typical = typical_change(model, weights);
    if (!(typical > 0))
        return RC_OK;
    for (size_t set = 0; set < params->free_count; set++)
        if (weights[set] > 0 && fabs(change_of(model, set) / typical - 1) > ANCHOR_TOLERANCE)
            weights[set] = 0;
    set_gauge(model, weights);
    return rc_model_solve(model, err);
}

bool rc_shares_reach(const rc_evidence *evidence, size_t capture_count, double yaw_offset_deg)
{
    for (const rc_evidence *one = evidence; one < evidence + capture_count; one++) {
        const double yaw_deg = yaw_offset_deg - one->turn_deg;
        if (yaw_deg < one->shares.first_yaw_deg ||
            yaw_deg > rc_shares_yaw(&one->shares, one->shares.yaw_count - 1))
            return false;
    }
    return true;
}

static void find_confounded(rc_fit_result *out, const rc_uncertainty *uncertainty, const rc_model *model)
{
    for (size_t a = 0; a < model->params->free_count; a++)
        for (size_t b = a + 1;
             b < model->params->free_count && out->confounded_count < RC_COUNT(out->confounded); b++)
            /* Gains that rise together share an error in the exposure; those that trade off are mistaken for
             * each other. */
            if (uncertainty->correlation[a][b] < -CONFOUNDED_CORRELATION &&
                !(model->gauge[a] > 0 && model->gauge[b] > 0))
                out->confounded[out->confounded_count++] =
                    (rc_confounded){a, b, uncertainty->correlation[a][b]};
}

rc_status rc_model_put_out_negative_lights(rc_model *model, rc_error *err)
{
    for (;;) {
        int lowest = RC_AMBIENT;
        for (int i = RC_GAIN; i < RC_YAW; i++)
            lowest = model->value[i] < model->value[lowest] ? i : lowest;
        if (model->value[lowest] >= 0)
            return RC_OK;
        hold(model, lowest, 0);
        RC_TRY(rc_model_solve(model, err));
    }
}

static rc_status choose_yaw(rc_model *model, rc_error *err)
{
    double best_deg = model->value[RC_YAW], least = INFINITY, prior_sd[RC_YAW];
    memcpy(prior_sd, model->prior_sd, sizeof prior_sd);
    for (size_t i = 0; i < model->params->yaw_choice_count; i++) {
        hold(model, RC_YAW, model->params->yaw_choices_deg[i]);
        RC_TRY(rc_model_solve_scaled(model, err));
        RC_TRY(rc_model_put_out_negative_lights(model, err));
        RC_TRY(rc_model_settle(model, err));
        if (model->scatter[0][0] < least) {
            least = model->scatter[0][0];
            best_deg = model->value[RC_YAW];
        }
        memcpy(model->prior_sd, prior_sd, sizeof prior_sd);
    }
    model->value[RC_YAW] = best_deg;
    return RC_OK;
}

rc_status rc_model_determine(rc_fit_result *out, rc_uncertainty *uncertainty, rc_model *model, rc_error *err)
{
    RC_TRY(choose_yaw(model, err));
    RC_TRY(rc_model_solve_scaled(model, err));
    RC_TRY(rc_model_uncertainty(uncertainty, model, err));
    find_confounded(out, uncertainty, model);
    double first[RC_REPORTED_COUNT];
    memcpy(first, model->value, sizeof first);
    first[RC_LOG_EXPOSURE] = rc_model_level(model);

    out->yaw_tried_deg = model->value[RC_YAW];
    out->yaw_undetermined = model->prior_sd[RC_YAW] > 0 &&
                            (uncertainty->sd[RC_YAW] > MOST_YAW_SD_DEG ||
                             !rc_shares_reach(model->evidence, model->capture_count, model->value[RC_YAW]));
    if (out->yaw_undetermined)
        hold(model, RC_YAW, model->centre[RC_YAW]);
    for (size_t set = 0; set < model->params->free_count; set++) {
        const int gain = RC_GAIN + (int)set;
        /* A plain fit reports whatever the data touch at all. */
        const double most_sd =
            model->params->plain ? model->prior_sd[gain] / 2 : MOST_GAIN_SD * rc_max(model->value[gain], 1);
        if (!(uncertainty->sd[gain] <= most_sd)) {
            out->undetermined |= model->params->free[set];
            hold(model, gain, model->centre[gain]);
        } else if (model->gauge[set] > 0) {
            out->anchors |= model->params->free[set];
        }
    }
    if (out->undetermined || out->yaw_undetermined)
        RC_TRY(rc_model_solve(model, err));
    RC_TRY(rc_model_put_out_negative_lights(model, err));
    /* What holding moved is error of the holding's own making. */
    for (int i = 0; i < RC_REPORTED_COUNT; i++)
        uncertainty->sd[i] =
            hypot(uncertainty->sd[i],
                  ((i == RC_LOG_EXPOSURE ? rc_model_level(model) : model->value[i]) - first[i]) / 2);
    return RC_OK;
}
