/* The lamps of every exposure, for the solver and the search. */
#pragma once

#include "capture/face/exposure.h"
#include "capture/face/shading.h"

typedef struct {
    rc_face_lamp lamps[RC_MAX_EXPOSED_LAMPS];
    size_t starts[RC_MAX_EXPOSURES + 1]; /* of each exposure's lamps, and their end */
} rc_exposed_lamps;

static inline void rc_exposed_lamps_list(rc_exposed_lamps *out, const rc_face *face,
                                         const rc_exposure *exposures, size_t count)
{
    out->starts[0] = 0;
    for (size_t e = 0; e < count; e++)
        out->starts[e + 1] = out->starts[e] + rc_face_lamps(out->lamps + out->starts[e], face,
                                                            exposures[e].lighting, exposures[e].lights);
}
