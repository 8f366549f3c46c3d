/* V's face in the game, and as the Studio would draw it under the old table and the new. */
#pragma once

#include "capture/sighting.h"
#include <rigcal/report.h>

/* Sets the window and the faces, in the arena, from a sighting that kept its picture. `tables` are the old
 * and the new. */
rc_status rc_portrait_paint(rc_portrait *portrait, rc_arena *arena, const rc_sighting *sighting,
                            const rc_rig *rig, const rc_calibration tables[2], rc_error *err);
