/* Reading CREATOR_CALIBRATION from the Studio's source. */
#pragma once

#include <rigcal/rig.h>

rc_status rc_calibration_read_ts(rc_calibration *out, const rc_rig *rig, const char *path, rc_error *err);
