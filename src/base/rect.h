/* Arithmetic on rectangles of whole pixels. */
#pragma once

#include <rigcal/geometry.h>

/* The smallest that holds both. An empty one adds nothing. */
static inline rc_rect rc_rect_union(rc_rect a, rc_rect b)
{
    if (rc_rect_is_empty(a) || rc_rect_is_empty(b))
        return rc_rect_is_empty(a) ? b : a;
    return (rc_rect){rc_min_int(a.x0, b.x0), rc_min_int(a.y0, b.y0), rc_max_int(a.x1, b.x1),
                     rc_max_int(a.y1, b.y1)};
}

static inline rc_rect rc_rect_moved(rc_rect r, int dx, int dy)
{
    return (rc_rect){r.x0 + dx, r.y0 + dy, r.x1 + dx, r.y1 + dy};
}

/* By `x` on the left and on the right, and by `y` above and below. */
static inline rc_rect rc_rect_grown(rc_rect r, int x, int y)
{
    return (rc_rect){r.x0 - x, r.y0 - y, r.x1 + x, r.y1 + y};
}

/* The same place in an image `by` times smaller. */
static inline rc_rect rc_rect_divided(rc_rect r, int by)
{
    return (rc_rect){r.x0 / by, r.y0 / by, r.x1 / by, r.y1 / by};
}

static inline bool rc_rect_holds(rc_rect outer, rc_rect inner)
{
    return inner.x0 >= outer.x0 && inner.y0 >= outer.y0 && inner.x1 <= outer.x1 && inner.y1 <= outer.y1;
}
