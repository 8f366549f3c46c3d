/* The plain definition of a mask, a point at a time. */
#pragma once

#include "measure/regions.h"

static inline bool rc_test_in_mask(const rc_regions *regions, rc_vec2 point)
{
    for (size_t i = 0; i < regions->exclusion_count; i++) {
        const rc_box box = regions->exclusions[i];
        if (point.x >= box.x0 && point.x < box.x1 && point.y >= box.y0 && point.y < box.y1)
            return false;
    }
    return rc_polygon_contains(&regions->mask, point);
}
