/* Finding V's face, and with it where her skin is bare. */
#pragma once

#include <rigcal/find.h>

#include "capture/find/glance.h"

enum { RC_SKIN_MAP_SIDE = 30 };

/* From the hairline to the throat, in squares of about 7 mm: good for locks of hair, blind to single strands.
 */
typedef struct {
    rc_glance place; /* of the squares in the frame */
    float chances[RC_SKIN_MAP_SIDE][RC_SKIN_MAP_SIDE];
} rc_skin_map;

/* rc_face_find, which also fills `skin` when it finds a face. */
rc_status rc_face_find_with_skin(rc_found_face *out, rc_skin_map *skin, const rc_frame *frame, rc_error *err);

/* That a point of the frame shows skin, and not hair or backdrop. NaN beyond the map. */
double rc_skin_chance(const rc_skin_map *skin, rc_vec2 point_px);
