/* From a survey to what the fit works on. */
#pragma once

#include "capture/survey.h"

typedef enum { RC_CASTERS_STUDIO, RC_CASTERS_FLAGGED, RC_CASTERS_ALL, RC_CASTERS_NONE } rc_casters;

/* One reading of how the game lights and grades its frames. Zeroed, it is the Studio's. */
typedef struct {
    rc_switches switches;
    rc_casters casters;
    bool soft_shadows;
    const rc_grade *game_grade; /* in place of each capture's */
} rc_reading;

typedef struct {
    rc_reading reading;
    const double *yaws_deg; /* offsets that the terms must reach, besides those near the likeliest */
    size_t yaw_count;
} rc_gather_params;

/* The yaw offset that the captures' first guesses agree on best. */
double rc_survey_likeliest_yaw(const rc_survey *survey);

/* *out is [capture], in the arena. Its cells are the sighting's footprints. */
rc_status rc_gather_evidence(rc_evidence **out, rc_arena *arena, const rc_survey *survey,
                             const rc_gather_params *params, rc_error *err);
