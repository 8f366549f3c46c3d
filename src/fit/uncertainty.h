/* How far a model's values may be from the truth. */
#pragma once

#include "fit/system.h"

/* After the shared values comes the log of the exposure. */
enum { RC_LOG_EXPOSURE = RC_SHARED_COUNT, RC_REPORTED_COUNT };

typedef struct {
    /* Variances: what the residuals and the poses give, and what the priors add. */
    double measured[RC_REPORTED_COUNT], assumed[RC_REPORTED_COUNT];
    double correlation[RC_MAX_LIGHTS][RC_MAX_LIGHTS]; /* between the free sets */
} rc_uncertainty;

static inline double rc_uncertainty_sd(const rc_uncertainty *uncertainty, int value)
{
    return sqrt(uncertainty->measured[value] + uncertainty->assumed[value]);
}

/* Of the gains, the yaw, the exposure, the disturbances and any free colours, under `priors`. */
rc_status rc_system_uncertainty(rc_uncertainty *out, rc_system *system, const rc_priors *priors,
                                rc_error *err);
/* Adds what no residual can show: a model may be wrong in just the way that a gain or the yaw would explain.
 */
void rc_allow_for_the_unseen(rc_uncertainty *uncertainty, const rc_model *model, double rms_left);
