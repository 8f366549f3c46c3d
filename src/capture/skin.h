/* Which of a face's points a screenshot shows as bare skin. */
#pragma once

#include "capture/guess.h"

typedef struct {
    float *bare;    /* 1 or 0, for each point of the face */
    double covered; /* the fraction of the face's skin in view that hair or something else hides */
    double misfit;  /* of the typical point of it, against the guess at the lighting */
} rc_skin;

/* `regions` holds what the user drew. Their mask replaces the face's own outline, and their exclusions and
 * ignored boxes are cut out; whatever looks like hair is left out either way. With `boxes_only`, the skin is
 * that in the boxes. */
typedef struct {
    rc_guess_problem seen;
    const rc_calibration *lighting;
    const rc_regions *regions;
    const rc_capture *capture;
    bool boxes_only;
} rc_skin_problem;

rc_status rc_skin_find(rc_skin *out, rc_arena *arena, const rc_skin_problem *problem, rc_error *err);

bool rc_capture_ignores(const rc_capture *capture, const rc_region *region);
