#include "base/stats.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

double rc_quantile(double *values, size_t count, double fraction)
{
    if (count == 0)
        return NAN;
    const double rank = fraction * (double)(count - 1);
    const size_t below = (size_t)rank;
    const double low = gsl_stats_select(values, 1, count, below);
    if (rank == (double)below)
        return low;
    /* Selection leaves every larger value after the chosen one. */
    const double high = gsl_stats_min(values + below + 1, 1, count - below - 1);
    return low + (rank - (double)below) * (high - low);
}
