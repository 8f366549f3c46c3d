#include "fit/solver.h"

#include "base/stats.h"
#include "fit/assumptions.h"
#include <string.h>

enum { MOST_STEPS = 40, BOLD_STEPS = 12 };
/* Far finer than any interval. */
static const double SETTLED_GAIN = 1e-3, SETTLED_DEG = 0.02;
static const double LONGEST_GAIN = 0.5, LONGEST_DEG = 6;

const char *const rc_stop_names[] = {"settled", "step limit"};

/* Takes the part of the step that stays where the model is near linear. True when it is too short to matter.
 */
static bool take_step(rc_system *system, const rc_solution *solution, double most)
{
    rc_model *model = system->model;
    const double turned_deg = fabs(solution->value[RC_YAW] - model->value[RC_YAW]);
    double moved = 0;
    for (int i = RC_GAIN; i < RC_LIGHT; i++)
        moved = rc_max(moved, fabs(solution->value[i] - model->value[i]) / rc_max(model->value[i], 1));
    const double part = rc_min(most, rc_min(LONGEST_GAIN / moved, LONGEST_DEG / turned_deg));
    for (int i = 0; i < RC_SHARED_COUNT; i++)
        model->value[i] += part * (solution->value[i] - model->value[i]);
    double level_moved = 0;
    for (size_t c = 0; c < model->capture_count; c++) {
        double own[RC_OWN_COUNT];
        rc_system_own_step(own, system, c, solution->step);
        for (int i = 0; i < RC_OWN_COUNT; i++)
            model->captures[c].value[i] += part * own[i];
        level_moved = rc_max(level_moved, fabs(own[RC_LEVEL]));
    }
    return most * moved < SETTLED_GAIN && most * turned_deg < SETTLED_DEG &&
           most * level_moved < 10 * SETTLED_GAIN;
}

rc_status rc_model_descend(rc_descent *out, rc_system *system, int most_steps, rc_error *err)
{
    rc_model *model = system->model;
    for (int i = 0; i < RC_SHARED_COUNT; i++)
        model->value[i] = model->priors.sd[i] > 0 ? model->value[i] : model->priors.centre[i];
    out->stop = RC_STOP_STEP_LIMIT;
    RC_TRY(rc_system_linearise(system, err));
    for (int step = 0; step < most_steps && out->stop != RC_STOP_SETTLED; step++, out->steps++) {
        rc_solution solution;
        RC_TRY(rc_system_solve(&solution, system, &model->priors, NULL, NULL, err));
        /* Reweighting can rock between two answers, which shorter steps bring together. */
        if (take_step(system, &solution, step < BOLD_STEPS ? 1 : 0.5))
            out->stop = RC_STOP_SETTLED;
        RC_TRY(rc_system_linearise(system, err));
    }
    return RC_OK;
}

rc_status rc_model_solve(rc_descent *out, rc_system *system, rc_error *err)
{
    return rc_model_descend(out, system, MOST_STEPS, err);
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
    return model->value[RC_GAIN + set] / model->priors.centre[RC_GAIN + set];
}

/* The change that splits the anchors' light in half. */
static double typical_change(const rc_model *model, const double *weights)
{
    double changes[RC_MAX_LIGHTS];
    for (size_t set = 0; set < model->params->free_count; set++)
        changes[set] = change_of(model, set);
    return rc_weighted_median(changes, weights, model->params->free_count, 1);
}

static rc_status solve_with_gauge(rc_descent *out, rc_system *system, const double *weights, rc_error *err)
{
    rc_model *model = system->model;
    for (size_t set = 0; set < model->params->free_count; set++)
        model->priors.gauge[set] = weights[set] > 0 ? weights[set] / model->priors.centre[RC_GAIN + set] : 0;
    return rc_model_solve(out, system, err);
}

rc_status rc_model_start(rc_descent *out, rc_system *system, rc_error *err)
{
    rc_model *model = system->model;
    RC_TRY(rc_system_linearise(system, err));
    for (size_t c = 0; c < model->capture_count; c++)
        model->captures[c].value[RC_LEVEL] = model->captures[c].level;
    double shares[RC_MAX_LIGHTS], weights[RC_MAX_LIGHTS] = {0}, total = 0;
    if (model->priors.hold_exposure || find_set_shares(shares, model) >= RC_LEAST_HELD_SHARE)
        return rc_model_solve(out, system, err);

    /* The key and the fills are the lights known to differ from their data, so the others set the scale. */
    const rc_fit_params *params = model->params;
    const rc_light_set suspects =
        rc_rig_group(params->rig, RC_GROUP_KEY) | rc_rig_group(params->rig, RC_GROUP_FILLS);
    for (size_t set = 0; set < params->free_count; set++) {
        weights[set] = params->free[set] & suspects || shares[set] < RC_LEAST_TELLING_SHARE ? 0 : shares[set];
        total += weights[set];
    }
    if (total < RC_LEAST_HELD_SHARE)
        memcpy(weights, shares, sizeof weights);
    RC_TRY(solve_with_gauge(out, system, weights, err));
    const double typical = typical_change(model, weights);
    if (!(typical > 0))
        return RC_OK;
    for (size_t set = 0; set < params->free_count; set++)
        if (weights[set] > 0 && fabs(change_of(model, set) / typical - 1) > RC_SUSPECT_CHANGE)
            weights[set] = 0;
    return solve_with_gauge(out, system, weights, err);
}
