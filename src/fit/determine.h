/* Solving a model for as much as the captures determine, and no more. */
#pragma once

#include "fit/uncertainty.h"

/* Fixes the common scale if no held light does, and solves. */
rc_status rc_model_solve_scaled(rc_model *model, rc_error *err);

/* Solves, then holds the yaw and each gain that the captures leave open and solves again. Sets the fields of
 * `out` that say so. The uncertainty is that from before any gain was held, since holding one does not make
 * it known. */
rc_status rc_model_determine(rc_fit_result *out, rc_uncertainty *uncertainty, rc_model *model, rc_error *err);
