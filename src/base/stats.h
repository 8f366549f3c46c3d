/* Order statistics. */
#pragma once

#include <stddef.h>

/* The quantile at `fraction` (0 to 1), interpolated between ranks as NumPy does. Reorders `values`,
 * which hold no NaN. NaN when count is 0. */
double rc_quantile(double *values, size_t count, double fraction);
/* The value that splits the weight in half, or `otherwise` when there is no weight. For a few values: it
 * takes the square of their count. */
double rc_weighted_median(const double *values, const double *weights, size_t count, double otherwise);
