/* The model behind a fit (docs/method.md): its values, their priors, and each cell's error under them.
 *
 * A cell gives up to three residuals: log luminance, log R/G and log B/G, each the game's less the model's.
 */
#pragma once

#include "fit/problem.h"

/* The values that all captures share. */
enum {
    RC_GAIN,                            /* of each free set's strongest light */
    RC_LIGHT = RC_GAIN + RC_MAX_LIGHTS, /* a relative change in each held light, only ever tried */
    RC_YAW = RC_LIGHT + RC_MAX_LIGHTS,  /* yawOffset, degrees */
    RC_AMBIENT,
    RC_NEAR, /* for each channel, the amount of each term */
    RC_FAR = RC_NEAR + 3,
    RC_GLOSS = RC_FAR + 3,
    RC_SHARP_GLOSS,
    RC_BROAD_GLOSS,
    RC_CASTING,
    RC_COLOUR,                                     /* for each group, log factors on R/G and B/G */
    RC_ALLOWANCE = RC_COLOUR + 2 * RC_GROUP_COUNT, /* each but the nod */
    RC_PATCH = RC_ALLOWANCE + RC_ALLOW_NOD,        /* [patch][residual] */
    RC_SHARED_COUNT = RC_PATCH + 3 * RC_PATCH_COUNT
};

/* Those that each capture has for itself. The turn and the nod are the errors of its pose, in degrees. */
enum { RC_LEVEL, RC_TINT, RC_TURN = RC_TINT + 2, RC_NOD, RC_OWN_COUNT };

/* A standard deviation of 0 holds the value at its centre. */
typedef struct {
    double centre[RC_SHARED_COUNT], sd[RC_SHARED_COUNT];
    double gauge[RC_MAX_LIGHTS]; /* if any is set, the sum of gauge x (gain - centre) is held at 0 */
    bool hold_exposure;          /* at the start's */
    bool hold_turns;
} rc_priors;

typedef struct {
    const rc_cell *cell;
    size_t index;
    double log_observed[3], slack[3]; /* by residual */
    double doubt;                     /* how much larger its errors run than those of bright skin */
    double error[3], sd[3];
    double robust; /* what the loss leaves of its weight */
} rc_model_cell;

typedef struct {
    const rc_evidence *evidence;
    rc_model_cell *cells; /* those that can be measured: the fitted ones first */
    size_t count, fitted;
    double value[RC_OWN_COUNT];
    double scatter[3];
    double weight; /* under 1 where other captures repeat it */
    double level;  /* the log of the exposure that it asks of the Studio */
} rc_model_capture;

typedef struct {
    const rc_fit_params *params;
    size_t components;               /* 1 or 3 */
    int set_of_light[RC_MAX_LIGHTS]; /* -1 for a held light */
    rc_group group_of_light[RC_MAX_LIGHTS];
    double base_gain[RC_MAX_LIGHTS]; /* at a value of 1 */
    double value[RC_SHARED_COUNT];
    rc_priors priors;
    rc_model_capture *captures;
    size_t capture_count;
    double correlation[3]; /* the part of each residual's variance that near cells share */
} rc_model;

/* Everything lives in the arena; `evidence` and `params` are borrowed. */
rc_status rc_model_create(rc_model **out, rc_arena *arena, const rc_evidence *evidence, size_t capture_count,
                          const rc_fit_params *params, rc_error *err);

static inline double rc_model_gain(const rc_model *model, const double *value, size_t light)
{
    const int set = model->set_of_light[light];
    return model->base_gain[light] * (set < 0 ? 1 + value[RC_LIGHT + light] : value[RC_GAIN + set]);
}

static inline double rc_luminance_of(const double rgb[3])
{
    return rc_luminance(rgb[0], rgb[1], rgb[2]);
}

/* What a cell counts for in a plain mean: less when it is small, dark or only bounded. */
double rc_model_cell_weight(const rc_model_cell *cell);

/* The standard deviation of the prior on one of a capture's own values, whose centre is 0. */
double rc_model_own_sd(const rc_model_capture *capture, const rc_priors *priors, int value);
/* The part that a capture's level plays in the exposure. */
double rc_model_level_weight(const rc_model *model, const rc_model_capture *capture);
/* The log of the exposure that the last evaluation implies. */
double rc_model_level(const rc_model *model);
/* The start, with these gains and yaw and that log of the exposure. */
rc_calibration rc_model_calibration(const rc_model *model, const double *value, double level);
/* Fills shares[light] with each light's part of the luminance over the cells in the fit. */
void rc_model_light_shares(double *shares, const rc_model *model);
