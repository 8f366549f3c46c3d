/* Gauss-Newton on a model, reweighted at each step. */
#pragma once

#include "fit/system.h"
#include <rigcal/refit.h>

typedef struct {
    int steps;
    rc_stop stop;
} rc_descent;

/* Finds the values under model->priors, from those that the model has. Leaves the system linear about them.
 * Adds its steps to out->steps. */
rc_status rc_model_solve(rc_descent *out, rc_system *system, rc_error *err);
rc_status rc_model_descend(rc_descent *out, rc_system *system, int most_steps, rc_error *err);

/* The same, for a model that is new: first finds the levels. When the held lights give too little of the
 * face's light to fix the scale of the free ones, sets a gauge that does. */
rc_status rc_model_start(rc_descent *out, rc_system *system, rc_error *err);
