/* V's face in the game, and as the Studio would draw it under the old table and the new. */
#pragma once

#include "capture/sighting.h"

typedef enum { RC_PORTRAIT_GAME, RC_PORTRAIT_BEFORE, RC_PORTRAIT_AFTER, RC_PORTRAIT_COUNT } rc_portrait_side;

typedef struct {
    size_t capture;
    rc_box window; /* of the game frame, which it may overhang; each face shows just this */
    rc_frame faces[RC_PORTRAIT_COUNT]; /* 8-bit, all through the game's grade */
} rc_portrait;

/* Sets the window and the faces, in the arena, from a sighting that kept its picture. `tables` are the old
 * and the new. */
rc_status rc_portrait_paint(rc_portrait *portrait, rc_arena *arena, const rc_sighting *sighting,
                            const rc_rig *rig, const rc_calibration tables[2], rc_error *err);
