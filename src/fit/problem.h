/* What a fit is asked. */
#pragma once

#include "fit/evidence.h"

typedef struct rc_fit_params {
    const rc_rig *rig;
    rc_calibration start;             /* what is held stays as here */
    double first_yaw_deg;             /* where the search for a free yaw starts */
    rc_light_set free[RC_MAX_LIGHTS]; /* each moves as one; none overlap */
    size_t free_count;
    bool hold_exposure, hold_yaw;
    bool luminance; /* leave colour out */
    bool ambient;   /* leave a uniform ambient free */
    bool colours;   /* and a colour for each group of lights */
} rc_fit_params;

/* The exposure can be told only against a known albedo, which some capture must have. */
static inline bool rc_evidence_has_albedo(const rc_evidence *evidence, size_t capture_count)
{
    bool known = false;
    for (size_t c = 0; c < capture_count; c++)
        known = known || evidence[c].albedo_known;
    return known;
}
