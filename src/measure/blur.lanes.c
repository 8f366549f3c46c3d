#include "measure/blur.h"

void RC_LANES_NAME(rc_blur_rows)(float *out, int width, const float *const *rows, const float *weights,
                                 int taps)
{
    if (width < RC_LANE_COUNT) {
        for (int x = 0; x < width; x++) {
            out[x] = 0;
            for (int k = 0; k < taps; k++)
                out[x] += weights[k] * rows[k][x];
        }
        return;
    }
    for (int next = 0; next < width; next += RC_LANE_COUNT) {
        const int x =
            next + RC_LANE_COUNT <= width ? next : width - RC_LANE_COUNT; /* the last run overlaps */
        rc_lanes sum = {0};
        for (int k = 0; k < taps; k++)
            sum += weights[k] * rc_lanes_load(rows[k] + x);
        rc_lanes_store(out + x, sum);
    }
}
