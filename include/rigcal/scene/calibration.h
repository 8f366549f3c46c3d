/* CREATOR_CALIBRATION: what the Studio applies on top of a rig. */
#pragma once

#include <rigcal/scene/rig.h>

#define RC_MIN_EXPOSURE 0.01 /* the Studio's own range */
#define RC_MAX_EXPOSURE 20.0
#define RC_MAX_GAIN 1000.0

typedef struct {
    char fitted[512];            /* date and captures */
    double gains[RC_MAX_LIGHTS]; /* in the rig's order */
    double exposure;
    double yaw_offset_deg;
} rc_calibration;

/* Every gain 1, exposure 1, no yaw. */
rc_calibration rc_calibration_none(void);
/* The table that the Studio ships. */
rc_calibration rc_calibration_shipped(const rc_rig *rig);
