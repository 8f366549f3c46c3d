/* The inner loop of a separable filter. */
#pragma once

#include "base/lanes.h"

/* out[x] = the sum over k < taps of weights[k] * rows[k][x]. */
RC_LANES_DECLARE(void, rc_blur_rows,
                 (float *out, int width, const float *const *rows, const float *weights, int taps));
