/* Finding the pixels where the two frames show different things, such as a strand of hair in only one of
 * them. */
#pragma once

#include <rigcal/image.h>

enum { RC_MAX_RELIGHT_PARTS = 8 };

/* All images are luminance on one grid. */
typedef struct {
    const rc_image *game;
    const rc_image *parts; /* of the Studio's light; the first is all of it, and the others may be negative */
    size_t part_count;
    const bool *skin; /* [pixel]: where to compare */
} rc_relight_problem;

/* Fills `relit` with the mix of the parts that is most like the game, and *scatter with the robust spread of
 * their log ratio. */
rc_status rc_relight(rc_image *relit, double *scatter, const rc_relight_problem *problem, rc_error *err);

/* Sets strands[pixel] where the game is far from `relit`, and on the pixels around those. */
void rc_find_strands(bool *strands, const rc_image *game, const rc_image *relit, double scatter);
