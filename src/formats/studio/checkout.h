/* Where things are in a checkout of the Studio's source. A checkout is named by its root, or by any folder
 * from there down to creator-lighting.ts, or by that file. */
#pragma once

#include "os/path.h"

#define RC_CHECKOUT_LUTS "projects/xf-studio/authoring/data/preview-cache/grading-lut/files"

/* True for a folder that holds the Studio's src folder, at its usual depth or less. */
bool rc_checkout_is_root(const char *path);
/* For a folder, its creator-lighting.ts, which must be there. Anything else is given back as it is. */
rc_status rc_checkout_table(rc_path *out, const char *path, rc_error *err);
/* The paths of the LUTs that the Studio has cached; there may be none. */
rc_status rc_checkout_luts(rc_listing *out, rc_arena *arena, const char *path, rc_error *err);
