/* Solving a model for as much as the captures determine, and no more. */
#pragma once

#include "fit/uncertainty.h"

/* Fixes the common scale if no held light does, and solves. */
rc_status rc_model_solve_scaled(rc_model *model, rc_error *err);

/* No light is negative: holds at zero each that the data push below it, and solves again. */
rc_status rc_model_put_out_negative_lights(rc_model *model, rc_error *err);

/* Whether every capture has shares at this yawOffset. */
bool rc_shares_reach(const rc_evidence *evidence, size_t capture_count, double yaw_offset_deg);

/* Solves, then holds the yaw and each gain that the captures leave open and solves again. Sets the fields of
 * `out` that say so. The uncertainty is that from before any gain was held, since holding one does not make
 * it known. */
rc_status rc_model_determine(rc_fit_result *out, rc_uncertainty *uncertainty, rc_model *model, rc_error *err);
