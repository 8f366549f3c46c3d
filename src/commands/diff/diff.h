/* What a change of calibration does to the light on each region of a face. */
#pragma once

#include "capture/survey.h"

typedef struct {
    const char *from, *to;     /* what rc_calibration_load takes */
    const rc_session *session; /* whose rig and regions to use; NULL for the built-in head on the face page */
    const char *rig;           /* with no session */
} rc_diff_params;

typedef struct {
    char capture[RC_NAME_SIZE], region[RC_NAME_SIZE];
    rc_linear_rgb from, to; /* with the exposure */
} rc_region_change;

typedef struct {
    rc_arena arena;
    rc_rig rig;
    rc_calibration from, to;
    rc_region_change *regions;
    size_t region_count;
} rc_diff;

/* Release out->arena afterwards, also after a failure. */
rc_status rc_diff_calibrations(rc_diff *out, const rc_diff_params *params, rc_error *err);
