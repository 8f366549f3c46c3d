/* What each light of a rig gives at the head slot. */
#pragma once

#include "commands/rig/region_visibility.h"
#include "output/rows.h"
#include <rigcal/rig.h>

typedef struct {
    const rc_rig *rig;
    const rc_calibration *calibration;
    const char *calibration_name;
    rc_switches switches;
    const rc_region_visibility *visibility; /* may be NULL; in CSV and JSON Lines it replaces the lights */
} rc_rig_report;

rc_status rc_rig_report_write(const rc_sink *sink, const rc_rig_report *report, rc_error *err);
