/* A table's errors as the Studio would draw it, with no allowance but a level for each capture. */
#pragma once

#include "fit/model.h"
#include <rigcal/refit.h>

/* The error in luminance that remains with every allowance made. */
double rc_model_rms_left(const rc_model *model);

/* Sets the result's captures, their errors and the rms, for its calibration, in the arena. */
rc_status rc_fit_report_errors(rc_fit_result *out, rc_arena *arena, const rc_model *model, rc_error *err);
