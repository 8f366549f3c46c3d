#include "support/support.h"

#include "base/random.h"
#include "base/stats.h"

START_TEST(quantiles_of_a_shuffled_ramp_lie_on_the_ramp)
{
    rc_random random = {1};
    for (size_t count = 1; count < 60; count++) {
        double values[60] = {0};
        for (size_t i = 0; i < count; i++) {
            const size_t other = rc_random_bits(&random) % (i + 1);
            values[i] = values[other];
            values[other] = 10 + 2 * (double)i;
        }
        for (int tenths = 0; tenths <= 10; tenths++)
            ck_assert_double_eq_tol(rc_quantile(values, count, tenths / 10.0),
                                    10 + 2 * (double)(count - 1) * tenths / 10, 1e-12);
    }
}

START_TEST(the_median_ignores_an_infinite_neighbour)
{
    ck_assert_double_eq(rc_quantile((double[]){INFINITY, 1, 2}, 3, 0.5), 2);
}

START_TEST(no_values_have_no_quantile)
{
    ck_assert_double_nan(rc_quantile(NULL, 0, 0.5));
}

START_TEST(a_weighted_median_is_the_median_of_values_repeated_by_their_weights)
{
    const double values[] = {9, 1, NAN, 4, 7};
    ck_assert_double_eq(rc_weighted_median(values, (double[]){1, 3, 0, 1, 2}, 5, -1), 4); /* 1 1 1 4 7 7 9 */
    ck_assert_double_eq(rc_weighted_median(values, (double[]){5, 1, 0, 1, 2}, 5, -1), 9);
    ck_assert_double_eq(rc_weighted_median(values, (double[5]){0}, 5, -1), -1);
}
END_TEST

RC_SUITE(stats, quantiles_of_a_shuffled_ramp_lie_on_the_ramp, the_median_ignores_an_infinite_neighbour,
         no_values_have_no_quantile, a_weighted_median_is_the_median_of_values_repeated_by_their_weights)
