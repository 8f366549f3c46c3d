/* One tile's part of rc_measure_visibility. */
#pragma once

#include "render/passes/visibility.h"
#include "render/pipeline/stage.h"

/* Adds the tile's pixels within `box`, and their fractions, to `sums`. */
RC_LANES_DECLARE(void, rc_sum_visibility,
                 (rc_visibility * sums, const rc_stage *stage, int tile, rc_rect box));
