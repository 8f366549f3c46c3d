/* The keys of a rig file that make it a whole lighting setup (docs/setups.md). */
#pragma once

#include "formats/json/json.h"
#include <rigcal/rig.h>

#define RC_SETUP_KEYS                                                                                        \
    "room", "backdrop", "fog", "shadow_cover", "occlusion_radius", "prelit", "surfaces", "probes",           \
        "exposure", "lut", "mesh", "camera"

/* Reads those of the keys that `root` has into zeroed structs. */
rc_status rc_json_setup(rc_environment *environment, rc_presentation *presentation, rc_json root,
                        rc_error *err);

/* 8-bit sRGB codes, written as [r, g, b] or "#rrggbb". */
rc_status rc_json_colour_codes(double codes[3], rc_json at, rc_error *err);
/* Leaves *out alone where the key is absent. */
rc_status rc_json_optional_bool(bool *out, rc_json object, const char *key, rc_error *err);
