#include "capture/face/horizons.h"

void RC_LANES_NAME(rc_raise_slopes)(float *slopes, const float *heights, size_t count,
                                    const rc_horizon_step *step)
{
    const float left = floorf(step->across), top = floorf(step->down);
    const float across = step->across - left, down = step->down - top, per_distance = 1 / step->distance;
    const float *above = heights + (ptrdiff_t)top * step->stride + (ptrdiff_t)left,
                *below = above + step->stride;
    for (size_t i = 0; i < count; i += RC_LANE_COUNT) {
        const rc_lanes there =
            (1 - down) * ((1 - across) * rc_lanes_load(above + i) + across * rc_lanes_load(above + i + 1)) +
            down * ((1 - across) * rc_lanes_load(below + i) + across * rc_lanes_load(below + i + 1));
        const rc_lanes slope = (there - rc_lanes_load(heights + i) - step->clearance) * per_distance;
        rc_lanes_store(slopes + i, rc_lanes_max(slope, rc_lanes_load(slopes + i)));
    }
}
