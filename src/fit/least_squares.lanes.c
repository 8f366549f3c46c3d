/* BLAS's syrk does this too, but the Windows program has only the reference BLAS, which is twenty times
 * slower at it. */
#include "fit/least_squares.h"

/* Floats are summed over a batch of rows and doubles over the batches, so rounding does not grow with the
 * count. */
enum { BATCH = 96, AT_ONCE = 4 };

void RC_LANES_NAME(rc_add_lower_products)(double *products, const float *rows, size_t count, size_t stride)
{
    for (size_t first = 0; first < count; first += BATCH) {
        const float *end = rows + (first + BATCH < count ? first + BATCH : count) * stride;
        for (size_t i = 0; i < stride; i += AT_ONCE)
            for (size_t j = 0; j < i + AT_ONCE; j += RC_LANE_COUNT) {
                rc_lanes sums[AT_ONCE] = {0};
                for (const float *row = rows + first * stride; row < end; row += stride) {
                    const rc_lanes values = rc_lanes_load(row + j);
#pragma GCC unroll 4
                    for (size_t k = 0; k < AT_ONCE; k++)
                        sums[k] += row[i + k] * values;
                }
                for (size_t k = 0; k < AT_ONCE; k++) {
                    float lanes[RC_LANE_COUNT];
                    rc_lanes_store(lanes, sums[k]);
#pragma omp simd
                    for (size_t lane = 0; lane < RC_LANE_COUNT; lane++)
                        products[(i + k) * stride + j + lane] += lanes[lane];
                }
            }
    }
}
