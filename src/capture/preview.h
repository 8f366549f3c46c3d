/* The skin that a fit would use, for a person to see before there is a LUT or a Studio folder. */
#pragma once

#include "capture/cells.h"

/* The cells of `out` past its region_count are the skin, as the built-in head and a grade like the game's
 * find it in the capture's first frame. `regions` is what the user has marked, and may be empty. They live in
 * the arena. */
rc_status rc_preview_skin(rc_footprints *out, rc_arena *arena, const rc_capture *capture,
                          const rc_regions *regions, const rc_rig *rig, rc_error *err);
