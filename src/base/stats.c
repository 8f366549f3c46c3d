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

double rc_weighted_median(const double *values, const double *weights, size_t count, double otherwise)
{
    double median = otherwise, least = INFINITY;
    for (size_t a = 0; a < count; a++) {
        double distance = 0;
        for (size_t b = 0; b < count; b++)
            distance += weights[b] > 0 ? weights[b] * fabs(values[a] - values[b]) : 0;
        if (weights[a] > 0 && distance < least) {
            least = distance;
            median = values[a];
        }
    }
    return median;
}
