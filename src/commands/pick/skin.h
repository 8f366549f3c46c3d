/* The skin that the picker shows. */
#pragma once

#include "capture/cells.h"
#include "commands/pick/picture.h"

/* The page cuts the user's outline and exclusions from these as they are drawn, so neither is applied here.
 */
typedef struct {
    rc_landmarks landmarks; /* that the cells were found from */
    rc_footprints chosen;   /* the skin that a fit chooses for itself */
    rc_footprints bare;     /* all that an outline could take in: the face without its hair */
    const char *failure;    /* why there are no cells though there are landmarks; or NULL */
} rc_pick_skin;

/* Uses the landmarks of `stored`, or else those found in `picture`. Finding no skin is no failure. */
rc_status rc_pick_skin_find(rc_pick_skin *out, rc_arena *arena, const rc_capture *capture,
                            const rc_pick_picture *picture, const rc_regions *stored, const rc_rig *rig,
                            rc_error *err);
