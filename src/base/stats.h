/* Order statistics. */
#pragma once

#include <stddef.h>

/* The quantile at `fraction` (0 to 1), interpolated between ranks as NumPy does. Reorders `values`,
 * which hold no NaN. NaN when count is 0. */
double rc_quantile(double *values, size_t count, double fraction);
