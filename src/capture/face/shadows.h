/* Corrects what each point sees of each light until the face gives the Studio's frames. */
#pragma once

#include "capture/face/lighting.h"

/* The frames at one yaw, per unit exposure, and what is known of the corrections so far. */
typedef struct {
    const rc_face *face;                                 /* with no corrections */
    const rc_face_lighting *lighting, *earlier_lighting; /* at unit gains */
    const rc_plane *all, *solos;                         /* either may be NULL; solos[light] */
    const double *gains;                                 /* that `all` was drawn with */
    float noise;                                         /* of a dark pixel */
    const rc_correction *earlier;                        /* NULL at the first yaw */
    float *const *variances; /* [light]: of the earlier corrections, and then of these */
} rc_shadow_step;

/* A trial frame holds every light at once. What it shows that the face does not is split between them by
 * their colours and by how much of each is in doubt: most where a shadow's edge has moved. */
RC_LANES_DECLARE(void, rc_correct_shadows, (const rc_correction *out, const rc_shadow_step *step));
