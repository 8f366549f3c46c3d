/* Aligning two pictures of a face by their detail. Both are compared as band-passed log luminance, which
 * leaves out the level, the broad shading and what only the sharper of the two resolves. */
#pragma once

#include "measure/plane.h"

typedef struct {
    const rc_image *reference; /* luminance */
    const rc_image *moving; /* luminance, already carried onto the reference's grid by the warp to refine */
    const bool *face;       /* [pixel]: where to compare */
    double px_per_mm;
    bool rough; /* the start may be several millimetres off, not one or two */
} rc_refine_problem;

typedef struct {
    double match_before, match_after; /* correlations of the detail, with outliers held down */
    double moved_mm;                  /* rms over the face */
    bool kept;
} rc_refinement;

/* Improves `warp`, which comes in without parallax, or leaves it alone when that does not improve the match.
 */
rc_status rc_warp_refine(rc_refinement *out, rc_warp *warp, const rc_refine_problem *problem, rc_error *err);

/* Finds all of `face` within `picture`, both luminance, at between 0.6 and 1.6 times its size. Fails when
 * nothing looks like it. */
rc_status rc_find_face(rc_affine *picture_from_face, const rc_image *picture, const rc_image *face,
                       rc_error *err);
