/* How well the lights explain the captures at yaws other than the best. */
#pragma once

#include "fit/problem.h"

enum { RC_MAX_YAW_STEPS = 16 };

typedef struct {
    double yaw_deg; /* yawOffset */
    double rms;     /* of the cells' log luminance, with the differences in shading set aside */
} rc_yaw_step;

typedef struct {
    rc_yaw_step steps[RC_MAX_YAW_STEPS]; /* by rising yaw */
    size_t count;
    /* The yawOffsets between which every capture's shadows rest on drawn frames. May be empty or endless. */
    double measured_from_deg, measured_to_deg;
} rc_yaw_profile;

/* Fits with the yaw free, even if `params` holds it. Then holds it at steps about that, and solves for the
 * rest. Each capture's turn stays as its pose has it: left free, it would undo the step. */
rc_status rc_fit_yaw_profile(rc_yaw_profile *out, const rc_evidence *evidence, size_t capture_count,
                             const rc_fit_params *params, rc_error *err);
