/* The one kernel behind a convolution and both of its gradients. */
#pragma once

#include "base/lanes.h"
#include <stddef.h>

/* out[row][column] += sum over run and k of a[row, run, k] b[run][k][column]. Steps count floats. Rows of `a`
 * may overlap, and so may those of `out`. */
typedef struct {
    int rows, columns, runs, depth; /* columns is a multiple of RC_MAX_LANE_COUNT */
    ptrdiff_t out_row, a_row, a_run, a_k, b_run;
} rc_product;

RC_LANES_DECLARE(void, rc_product_add, (float *out, const float *a, const float *b, const rc_product *shape));
