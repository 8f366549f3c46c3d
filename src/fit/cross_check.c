#include "fit/cross_check.h"

#include "fit/assumptions.h"
#include "fit/validate.h"

static const double FREE_SD = 1;

static const int DISTURBED[RC_DISTURBANCE_COUNT] = {RC_AMBIENT, RC_ALLOWANCE + RC_ALLOW_VIGNETTE,
                                                    RC_ALLOWANCE + RC_ALLOW_GAMMA};

/* With no albedo to compare with, a gamma passes for the skin's own contrast. */
static bool can_tell(const rc_system *system, int value)
{
    return value != RC_ALLOWANCE + RC_ALLOW_GAMMA || system->model->captures->evidence->albedo_known;
}

static rc_status solve_freed(rc_solution *out, rc_system *system, int value, rc_error *err)
{
    rc_priors priors = system->model->priors;
    priors.sd[value] = FREE_SD;
    return rc_system_solve(out, system, &priors, NULL, NULL, err);
}

static rc_status try_disturbance(rc_disturbance_fit *out, double *surety, rc_system *system, int value,
                                 double least, rc_error *err)
{
    rc_solution freed;
    RC_TRY(solve_freed(&freed, system, value, err));
    out->size = freed.value[value];
    out->sd = rc_system_sd(system, value);
    /* Only a gamma can go either way. */
    const double size = value == RC_ALLOWANCE + RC_ALLOW_GAMMA ? fabs(out->size) : out->size;
    *surety = can_tell(system, value) && size > least && !out->evident ? size / out->sd : 0;
    return RC_OK;
}

rc_status rc_check_disturbances(rc_disturbance_fit *out, rc_descent *descent, rc_system *system,
                                rc_error *err)
{
    const double least[RC_DISTURBANCE_COUNT] = {RC_LEAST_DISTURBANCE_SDS * RC_AMBIENT_SD,
                                                RC_LEAST_DISTURBANCE_SDS * RC_VIGNETTE_SD, RC_LEAST_GAMMA};
    /* One may pass for another, so the surest goes first and the rest are tried again beside it. */
    for (;;) {
        double sureties[RC_DISTURBANCE_COUNT];
        int surest = 0;
        for (int d = 0; d < RC_DISTURBANCE_COUNT; d++) {
            RC_TRY(try_disturbance(&out[d], &sureties[d], system, DISTURBED[d], least[d], err));
            surest = sureties[d] > sureties[surest] ? d : surest;
        }
        if (!(sureties[surest] > RC_EVIDENT_SDS))
            return RC_OK;
        out[surest].evident = true;
        system->model->priors.sd[DISTURBED[surest]] = FREE_SD;
        RC_TRY(rc_model_solve(descent, system, err));
    }
}

/* Each value's gap to the other solution's is taken as `part` of a standard deviation more. True if some gain
 * or the yaw was more than two from it. */
static bool widen(rc_uncertainty *uncertainty, const rc_system *system, const rc_solution *other, double part)
{
    bool apart = false;
    for (int i = 0; i < RC_REPORTED_COUNT; i++) {
        if (i >= RC_LIGHT && i != RC_YAW && i != RC_AMBIENT && i != RC_LOG_EXPOSURE)
            continue;
        const double apart_by = i == RC_LOG_EXPOSURE ? other->level - system->level
                                                     : other->value[i] - system->model->value[i],
                     gap = i == RC_YAW ? remainder(apart_by, 360) : apart_by;
        apart = apart || (i <= RC_YAW && fabs(gap) > 2 * rc_uncertainty_sd(uncertainty, i) + 1e-6);
        uncertainty->measured[i] += part * part * gap * gap;
    }
    return apart;
}

static bool is_luminance(const void *context, size_t capture, const rc_model_cell *cell, size_t residual)
{
    (void)context, (void)capture, (void)cell;
    return residual == 0;
}

static rc_status check_in_luminance(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system,
                                    rc_error *err)
{
    /* What only colour can tell stays as it was found. */
    rc_priors priors = system->model->priors;
    for (int i = RC_COLOUR; i < RC_ALLOWANCE; i++) {
        priors.centre[i] = system->model->value[i];
        priors.sd[i] = 0;
    }
    rc_solution grey;
    RC_TRY(rc_system_solve(&grey, system, &priors, is_luminance, NULL, err));
    out->in_luminance = rc_model_calibration(system->model, grey.value, grey.level);
    out->colour_disagrees = widen(uncertainty, system, &grey, RC_RIVAL_PART);
    return RC_OK;
}

static rc_status check_held_lights(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system,
                                   double squares, rc_error *err)
{
    const rc_model *model = system->model;
    rc_priors priors = model->priors;
    rc_solution freed;
    for (int i = RC_LIGHT; i < RC_YAW; i++)
        priors.sd[i] = 2 * RC_SUSPECT_CHANGE;
    RC_TRY(rc_system_solve(&freed, system, &priors, NULL, NULL, err));
    if (freed.squares > RC_TELLING_SQUARES * squares)
        return RC_OK;
    const rc_light_set rims = rc_rig_group(model->params->rig, RC_GROUP_RIMS);
    for (size_t l = 0; l < model->params->rig->light_count; l++)
        if (fabs(freed.value[RC_LIGHT + l]) >
            (rims & rc_light_bit(l) ? RC_SUSPECT_RIM_CHANGE : RC_SUSPECT_CHANGE))
            out->suspects |= rc_light_bit(l);
    if (out->suspects)
        widen(uncertainty, system, &freed, 1);
    return RC_OK;
}

rc_status rc_check_against_old(rc_fit_result *out, rc_system *system, rc_error *err)
{
    const rc_model *model = system->model;
    rc_priors old = model->priors;
    old.centre[RC_YAW] =
        model->value[RC_YAW] + remainder(model->params->start.yaw_offset_deg - model->value[RC_YAW], 360);
    for (int i = RC_GAIN; i <= RC_YAW; i++)
        old.sd[i] = 0;
    rc_fold before[RC_PLACE_FOLDS], after[RC_PLACE_FOLDS];
    RC_TRY(rc_system_folds(before, RC_PLACE_FOLDS, RC_FOLD_BY_PLACE, system, &old, err));
    RC_TRY(rc_system_folds(after, RC_PLACE_FOLDS, RC_FOLD_BY_PLACE, system, &model->priors, err));
    out->held_out_before = rc_folds_error(before);
    out->held_out_after = rc_folds_error(after);
    /* The old table may have been fitted on these very cells, which gives it a slight edge on them. */
    out->worse = rc_folds_compare(before, after).telling &&
                 out->held_out_after > hypot(out->held_out_before, RC_LEAST_SCATTER);
    return RC_OK;
}

rc_status rc_check_held_yaw(rc_fit_result *out, rc_uncertainty *uncertainty, const rc_system *system,
                            rc_system *freed, rc_error *err)
{
    rc_solution other;
    RC_TRY(rc_system_solve(&other, freed, &freed->model->priors, NULL, NULL, err));
    out->yaw_tried_deg = remainder(other.value[RC_YAW], 360);
    out->yaw_contradicted = fabs(remainder(other.value[RC_YAW] - system->model->value[RC_YAW], 360)) >
                            RC_SDS_AT_95 * hypot(rc_system_sd(freed, RC_YAW), RC_UNSEEN_YAW_DEG);
    widen(uncertainty, system, &other, out->yaw_contradicted ? 1 : RC_RIVAL_PART);
    return RC_OK;
}

static rc_status allow_for_disturbances(rc_uncertainty *uncertainty, const rc_disturbance_fit *found,
                                        rc_system *system, rc_error *err)
{
    for (int d = 0; d < RC_DISTURBANCE_COUNT; d++) {
        if (!can_tell(system, DISTURBED[d]) || (found[d].size < 0 && d != RC_DISTURBANCE_GAMMA))
            continue;
        rc_solution freed;
        RC_TRY(solve_freed(&freed, system, DISTURBED[d], err));
        const double sds = fabs(found[d].size / found[d].sd),
                     chance = 1 / (1 + exp((pow(RC_LIKELY_SDS, 2) - sds * sds) / 2));
        widen(uncertainty, system, &freed,
              sqrt(chance * (d == RC_DISTURBANCE_GAMMA ? RC_GAMMA_VARIANCE : RC_DISTURBANCE_VARIANCE)));
    }
    return RC_OK;
}

static rc_status check_tones(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system,
                             double squares, rc_error *err)
{
    rc_priors priors = system->model->priors;
    rc_solution freed;
    for (int tone = RC_ALLOW_TONE; tone < RC_ALLOW_HEIGHT; tone++)
        priors.sd[RC_ALLOWANCE + tone] = RC_OTHER_GRADE_SD;
    RC_TRY(rc_system_solve(&freed, system, &priors, NULL, NULL, err));
    double largest = 0;
    for (int tone = RC_ALLOW_TONE; tone < RC_ALLOW_HEIGHT; tone++)
        largest = rc_max(largest, fabs(freed.value[RC_ALLOWANCE + tone]));
    const double left = freed.squares / squares;
    out->other_grade = system->model->captures->evidence->albedo_known && left < RC_OTHER_GRADE_SQUARES &&
                       largest > RC_OTHER_GRADE_SD / 2;
    widen(uncertainty, system, &freed,
          rc_clamp((1 - left) / (1 - RC_TELLING_SQUARES), 0, 1) * RC_OTHER_GRADE_PART);
    return RC_OK;
}

rc_status rc_check_nearby_models(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system,
                                 rc_error *err)
{
    rc_solution stated;
    RC_TRY(rc_system_solve(&stated, system, &system->model->priors, NULL, NULL, err));
    RC_TRY(allow_for_disturbances(uncertainty, out->disturbances, system, err));
    RC_TRY(check_tones(out, uncertainty, system, stated.squares, err));
    if (!system->model->params->luminance)
        RC_TRY(check_in_luminance(out, uncertainty, system, err));
    return check_held_lights(out, uncertainty, system, stated.squares, err);
}
