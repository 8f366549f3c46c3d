/* The least-squares problem behind a fit.
 *
 * A cell gives up to three residuals: log luminance, log R/G and log B/G, each the game's less the model's. A
 * level and a tint for each material of each capture would be most of the parameters; they are the weighted
 * means of those residuals, so they are subtracted instead of solved for, and the exposure is the mean of the
 * skin's levels. */
#pragma once

#include "fit/fit.h"

enum {
    RC_GAIN,                          /* a factor for each free set */
    RC_YAW = RC_GAIN + RC_MAX_LIGHTS, /* yawOffset, degrees */
    RC_AMBIENT,
    RC_GLOSS,  /* the game's skin is glossier by this fraction */
    RC_SPREAD, /* for each residual, how much the game has of each way of spreading */
    RC_COLOUR = RC_SPREAD + 3 * RC_SPREAD_COUNT, /* for each group, log factors on R/G and B/G */
    RC_TURN = RC_COLOUR + 2 * RC_GROUP_COUNT,    /* for each capture, the error in its turn, degrees */
    RC_VIEW = RC_TURN + RC_MAX_CAPTURES, /* for each capture, the relative error in its angle of view */
    RC_PARAMETER_COUNT = RC_VIEW + RC_MAX_CAPTURES
};

typedef struct {
    size_t capture, index, group;
    const rc_cell *cell;
    double log_observed[3];
    double doubt;        /* how much larger its errors run than those of bright skin */
    double prior_weight; /* from its area and brightness; 0 when it is left out */
    double weight;       /* with the robust loss */
    double error[3];     /* less its group's mean */
    double spread[RC_SPREAD_COUNT],
        gloss[3]; /* less their capture's means, so that they cannot stand in for the exposure */
    bool measurable;
} rc_model_cell;

typedef struct {
    double weight, mean[3];
} rc_model_group;

typedef struct {
    const rc_evidence *evidence;
    size_t capture_count;
    const rc_fit_params *params;
    size_t components;               /* 1 or 3 */
    int set_of_light[RC_MAX_LIGHTS]; /* -1 for a held light */
    rc_group group_of_light[RC_MAX_LIGHTS];
    double base_gain[RC_MAX_LIGHTS]; /* at a factor of 1 */

    double value[RC_PARAMETER_COUNT], centre[RC_PARAMETER_COUNT];
    double prior_sd[RC_PARAMETER_COUNT]; /* 0 holds the parameter */
    double gauge[RC_MAX_LIGHTS]; /* if any is set, the sum of gauge x (factor - centre) is held at 0 */
    bool hold_exposure;
    double log_exposure; /* to hold */

    rc_model_cell *cells;
    rc_model_group *groups; /* [capture][material] */
    double (*scatter)[3];   /* [capture] */
    size_t cell_count;
    int rounds;
} rc_model;

/* Everything lives in the arena; `evidence` and `params` are borrowed. */
rc_status rc_model_create(rc_model **out, rc_arena *arena, const rc_evidence *evidence, size_t capture_count,
                          const rc_fit_params *params, rc_error *err);

/* Starts from a finished fit's gains. Holds those that it left open, and each capture's turn and view. */
void rc_model_resume(rc_model *model, const rc_fit_result *fit);

static inline double rc_model_gain(const rc_model *model, size_t light)
{
    const int set = model->set_of_light[light];
    return model->base_gain[light] * (set < 0 ? 1 : model->value[RC_GAIN + set]);
}

static inline rc_yaw_blend rc_model_blend(const rc_model *model, size_t capture)
{
    const rc_evidence *evidence = &model->evidence[capture];
    return rc_shares_blend(&evidence->shares,
                           model->value[RC_YAW] - evidence->turn_deg - model->value[RC_TURN + capture]);
}

static inline double rc_luminance_of(const double rgb[3])
{
    return rc_luminance(rgb[0], rgb[1], rgb[2]);
}

/* The logs of which the residuals are differences. */
void rc_model_components(double out[3], const rc_model *model, const double rgb[3]);

/* The parameters that are not held, in the order of the Jacobian's columns. */
typedef struct {
    size_t count;
    int index[RC_PARAMETER_COUNT];
    int column[RC_PARAMETER_COUNT]; /* of each parameter; -1 when it is held */
} rc_active;

rc_active rc_model_active(const rc_model *model);

/* Rows: `components` for each cell, a prior for each active parameter, the gauge, and the held exposure. */
size_t rc_model_rows(const rc_model *model, const rc_active *active);

/* Updates every cell's error and every group's mean at model->value, and fills the scaled residuals. With a
 * `jacobian`, also fills level_gradient[active->count]: the change of rc_model_level with each parameter. */
void rc_model_evaluate(double *residuals, double *jacobian, double *level_gradient, rc_model *model,
                       const rc_active *active);

/* The log of the exposure that the last evaluation implies. */
double rc_model_level(const rc_model *model);
/* The part that a group's mean plays in that level. */
double rc_model_level_weight(const rc_model *model, size_t group);
/* The gains, exposure and yaw at the last evaluation. */
rc_calibration rc_model_calibration(const rc_model *model);
/* Fills shares[light] with each light's part of the luminance over the cells in the fit. */
void rc_model_light_shares(double *shares, const rc_model *model);

/* Finds the active parameters under the robust loss, starting from model->value. */
rc_status rc_model_solve(rc_model *model, rc_error *err);
/* Finds only the levels, tints and weights. */
rc_status rc_model_settle(rc_model *model, rc_error *err);
