/* Correcting estimated shares with the frames that the Studio drew. */
#pragma once

#include "scene/shares.h"
#include <stdbool.h>

/* What the Studio showed at one yaw, per unit exposure. */
typedef struct {
    double yaw_deg;
    bool has_solos;
    const float
        *light; /* [cell][light][3] per unit gain with solos; otherwise [cell][3], all lights at `gains` */
} rc_anchor;

typedef struct {
    const rc_anchor *anchors; /* by rising yaw, no two the same */
    size_t anchor_count;
    double solo_yaw_deg;
    const double *gains; /* [light]: the Studio's */
    const float *doubt;  /* [cell][light]: how far each share may be off at the solos' own yaw */
    const float *drift;  /* [cell][light]: and how much further ten degrees away */
} rc_anchoring;

/* Moves `shares` so that they pass through every anchor. What an all-lights frame shows of the error goes to
 * the lights by their doubt and their colour. */
rc_status rc_shares_anchor(rc_shares *shares, const rc_anchoring *anchoring, rc_error *err);
