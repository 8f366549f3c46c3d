/* How well the lights explain the captures at yaws other than the best. */
#pragma once

#include "fit/problem.h"
#include <rigcal/report.h>

/* Fits with the yaw free, even if `params` holds it. Then holds it at steps about that, and solves for the
 * rest. Each capture's turn stays as its pose has it: left free, it would undo the step. */
rc_status rc_fit_yaw_profile(rc_yaw_profile *out, const rc_evidence *evidence, size_t capture_count,
                             const rc_fit_params *params, rc_error *err);
