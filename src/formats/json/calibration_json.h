/* A calibration as an object within a JSON document. */
#pragma once

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include <rigcal/rig.h>

/* `gains`, `exposure` and `yawOffset` are required; `fitted` is not. */
rc_status rc_json_calibration(rc_calibration *out, rc_json at, const rc_rig *rig, rc_error *err);
/* The four members, into an object that is open. Lights at 1 are left out, and so is an empty `fitted`. */
void rc_json_put_calibration(rc_json_writer *json, const rc_rig *rig, const rc_calibration *calibration);
