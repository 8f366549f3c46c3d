/* A model made linear about its values: the normal equations of one step, which also answer at little cost
 * what other priors or other cells would give.
 *
 * Each capture's own values touch only its own rows, so they are eliminated capture by capture, and the work
 * grows in step with the captures. */
#pragma once

#include "fit/residuals.h"

typedef struct {
    float *rows;      /* [residual][fitted cell][stride], weighted */
    double *products; /* [stride][stride] */
    double *level_slopes;
    double *reduced; /* [RC_OWN_COUNT][stride]: its own values' step for each shared one's, and at none */
    double own_factor[RC_OWN_COUNT * RC_OWN_COUNT];
} rc_block;

typedef struct {
    rc_model *model;
    rc_columns columns;
    rc_block *blocks; /* [capture] */
    double level, level_slopes[RC_SHARED_COUNT];
    double *factor;       /* of the last solution's matrix */
    double *spare, *sums; /* room to work in */
} rc_system;

/* Has a column for each value that is not held, for the yaw and the tones, and for each light in `tried`. */
rc_status rc_system_create(rc_system **out, rc_arena *arena, rc_model *model, rc_light_set tried,
                           rc_error *err);
/* Evaluates the model, weighs each cell by its error, and forms the products. */
rc_status rc_system_linearise(rc_system *system, rc_error *err);

typedef struct {
    double value[RC_SHARED_COUNT], step[RC_SHARED_COUNT]; /* the second by column */
    double level;                                         /* the log of the exposure */
    double squares;                                       /* of the weighted residuals that are left */
} rc_solution;

/* Says whether a solution may use a row. */
typedef bool rc_row_filter(const void *context, size_t capture, const rc_model_cell *cell, size_t residual);

/* The minimum under `priors`, with no gain below zero. `filter` may be NULL for every row. */
rc_status rc_system_solve(rc_solution *out, rc_system *system, const rc_priors *priors, rc_row_filter *filter,
                          const void *context, rc_error *err);

/* The same for its matrix alone, with no bound on the gains. */
rc_status rc_system_factorise(rc_system *system, const rc_priors *priors, rc_error *err);

/* These three are of the last solution. */

/* The step in a capture's own values. */
void rc_system_own_step(double out[RC_OWN_COUNT], const rc_system *system, size_t capture,
                        const double *step);
/* A fitted cell's error in log luminance. */
double rc_system_error(const rc_system *system, size_t capture, size_t cell, const double *step,
                       const double own_step[RC_OWN_COUNT]);
/* The standard deviation of a shared value, if the errors are as the weights take them to be. */
double rc_system_sd(const rc_system *system, int value);
