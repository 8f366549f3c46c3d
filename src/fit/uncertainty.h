/* How far a solved model's values may be from the truth, given that near cells err alike. */
#pragma once

#include "fit/model.h"

enum {
    RC_LOG_EXPOSURE = RC_TURN,
    RC_REPORTED_COUNT
}; /* the turns are not reported, so the exposure takes their place */

typedef struct {
    double sd[RC_REPORTED_COUNT];                     /* 0 for what is held */
    double correlation[RC_MAX_LIGHTS][RC_MAX_LIGHTS]; /* between the free sets */
} rc_uncertainty;

rc_status rc_model_uncertainty(rc_uncertainty *out, rc_model *model, rc_error *err);
