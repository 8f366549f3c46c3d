#include "scene/shares.h"

#include <rigcal/geometry.h>

rc_status rc_shares_allocate(rc_shares *shares, rc_arena *arena, rc_error *err)
{
    RC_ALLOC(shares->linear, arena, shares->cell_count * shares->yaw_count * rc_shares_stride(shares), err);
    return RC_OK;
}

/* Replaces a knot that does not exist with the straight line through its two neighbours. */
static void fold(double terms[4], int missing, int near, int far)
{
    terms[near] += 2 * terms[missing];
    terms[far] -= terms[missing];
    terms[missing] = 0;
}

rc_yaw_blend rc_shares_blend(const rc_shares *shares, double yaw_deg)
{
    if (shares->yaw_count == 1)
        return (rc_yaw_blend){.weights = {1}};
    const double last = (double)shares->yaw_count - 1,
                 place = (yaw_deg - shares->first_yaw_deg) / shares->yaw_step_deg;
    const double knot = floor(rc_clamp(place, 0, last - 1)), t = rc_clamp(place - knot, 0, 1);
    rc_yaw_blend blend = {
        .weights = {((2 - t) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((4 - 3 * t) * t + 1) * t / 2,
                    (t - 1) * t * t / 2},
        .slopes = {((4 - 3 * t) * t - 1) / 2, (9 * t - 10) * t / 2, ((8 - 9 * t) * t + 1) / 2,
                   (3 * t - 2) * t / 2},
    };
    for (int i = 0; i < 4; i++) {
        blend.knots[i] = (size_t)rc_clamp(knot + i - 1, 0, last);
        blend.weights[i] += blend.slopes[i] * (place - knot - t);
        blend.slopes[i] /= shares->yaw_step_deg;
    }
    if (knot == 0) {
        fold(blend.weights, 0, 1, 2);
        fold(blend.slopes, 0, 1, 2);
    }
    if (knot == last - 1) {
        fold(blend.weights, 3, 2, 1);
        fold(blend.slopes, 3, 2, 1);
    }
    return blend;
}

static void mix(double *restrict out, size_t count, const float *const knots[4], const double weights[4])
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = weights[0] * knots[0][i] + weights[1] * knots[1][i] + weights[2] * knots[2][i] +
                 weights[3] * knots[3][i];
}

void rc_shares_interpolate(double *values, double *slopes, const rc_shares *shares, size_t cell,
                           const rc_yaw_blend *blend)
{
    const float *knots[4];
    for (int i = 0; i < 4; i++)
        knots[i] = rc_shares_at(shares, cell, blend->knots[i]);
    mix(values, rc_shares_stride(shares), knots, blend->weights);
    if (slopes)
        mix(slopes, rc_shares_stride(shares), knots, blend->slopes);
}
