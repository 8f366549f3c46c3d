/* How well the lights explain the captures at yaws other than the fitted one. */
#pragma once

#include "fit/fit.h"

enum { RC_MAX_YAW_STEPS = 72 };

typedef struct {
    double yaw_deg; /* yawOffset */
    double rms;     /* of the log luminance of the cells in the fit, its outliers apart */
} rc_yaw_step;

typedef struct {
    rc_yaw_step steps[RC_MAX_YAW_STEPS]; /* by rising yaw */
    size_t count;
    /* The yawOffsets between which every capture's shares rest on drawn frames. May be empty or endless. */
    double measured_from_deg, measured_to_deg;
} rc_yaw_profile;

/* Holds the yaw at steps about that of `fit`, or at each of the params' choices, and solves for the rest.
 * Each capture's turn stays where the fit put it: left free, it would undo the step. */
rc_status rc_fit_yaw_profile(rc_yaw_profile *out, const rc_fit_result *fit, const rc_evidence *evidence,
                             size_t capture_count, const rc_fit_params *params, rc_error *err);
