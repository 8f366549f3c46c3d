/* What all of a face's points share, found by trying values on a sample of them. */
#pragma once

#include "capture/face/recovery.h"
#include "capture/studio_checks.h"

/* A face to try things on: it has its own positions, normals and albedos, and shares the rest. */
rc_status rc_recovery_make_dummy(rc_face *dummy, rc_recovery *r, rc_error *err);

/* Tries roughnesses `ratio` apart. */
void rc_recovery_find_roughness(rc_face *dummy, const rc_recovery *r, double ratio);
/* The picture does not say how far V is from the camera, nor which form the cones had, and near the edge of a
 * cone the light depends much on both. Moves the face along its rays and sets `smooth_cones`. True when
 * either changed so much that the normals must be found again. */
bool rc_recovery_find_place(rc_face *dummy, rc_recovery *r);
/* The same for the distance alone, in smaller steps, against every exposure. */
void rc_recovery_refine_distance(const rc_face *dummy, const rc_recovery *r);
/* Sets the findings' strengths and mismatch. */
void rc_recovery_find_strengths(rc_solo_findings *out, rc_face *dummy, rc_recovery *r);
