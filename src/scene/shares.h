/* Shares: each light's scene-linear contribution to each cell, per unit gain and exposure, as the rig turns.
 * Solos and the rasterizer both produce them, and the fit sees nothing else of either. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/error.h>

enum { RC_MAX_SHARES = 3 * (RC_MAX_LIGHTS + 1) }; /* values for one cell at one yaw */

typedef struct {
    size_t cell_count, light_count, yaw_count;
    double first_yaw_deg, yaw_step_deg; /* the rig's absolute yaw at knot k is first + k step */
    float *linear; /* [cell][knot][light_count + 1][3]; after the lights comes a uniform ambient of 1 */
} rc_shares;

/* Gives `shares`, whose other fields are set, zeroed values in the arena. */
rc_status rc_shares_allocate(rc_shares *shares, rc_arena *arena, rc_error *err);

static inline size_t rc_shares_stride(const rc_shares *shares)
{
    return 3 * (shares->light_count + 1);
}

static inline float *rc_shares_at(const rc_shares *shares, size_t cell, size_t knot)
{
    return shares->linear + (cell * shares->yaw_count + knot) * rc_shares_stride(shares);
}

static inline double rc_shares_yaw(const rc_shares *shares, size_t knot)
{
    return shares->first_yaw_deg + (double)knot * shares->yaw_step_deg;
}

/* For a yaw that is a knot's. */
static inline size_t rc_shares_knot(const rc_shares *shares, double yaw_deg)
{
    return (size_t)((yaw_deg - shares->first_yaw_deg) / shares->yaw_step_deg + 0.5);
}

/* A value at some yaw is the sum of weights[i] times its value at knots[i]; `slopes` gives its change per
 * degree. */
typedef struct {
    size_t knots[4];
    double weights[4], slopes[4];
} rc_yaw_blend;

/* Catmull-Rom between the knots, and a straight line beyond the last. */
rc_yaw_blend rc_shares_blend(const rc_shares *shares, double yaw_deg);
/* Fills values[light_count + 1][3] for one cell, and the same of `slopes` unless it is NULL. */
void rc_shares_interpolate(double *values, double *slopes, const rc_shares *shares, size_t cell,
                           const rc_yaw_blend *blend);
