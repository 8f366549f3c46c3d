/* One tile's part of rc_measure_visibility. */
#pragma once

#include "render/pipeline/stage.h"

/* Adds to each lamp's sum the fractions that reach the tile's pixels within `box`, and returns their number.
 */
RC_LANES_DECLARE(size_t, rc_sum_visibility, (double *sums, const rc_stage *stage, int tile, rc_rect box));
