#include "measure/patch_set.h"

/* The nudge keeps a half that decimal fractions miss by rounding, such as 0.35 x 10, a half. */
static int round_half_up(double edge)
{
    return (int)floor(rc_clamp(edge, -1e9, 1e9) + 0.5 + 1e-9);
}

rc_status rc_rect_require_inside(rc_rect rect, const char *name, int width, int height, rc_error *err)
{
    if (!rc_box_is_inside(rc_box_from_rect(rect), width, height))
        return rc_fail(err, RC_ERR_DATA, "box \"%s\" (x %d to %d, y %d to %d) is off the %d x %d image", name,
                       rect.x0, rect.x1, rect.y0, rect.y1, width, height);
    if (rc_rect_is_empty(rect))
        return rc_fail(err, RC_ERR_DATA, "box \"%s\" covers no whole pixel of the %d x %d image", name, width,
                       height);
    return RC_OK;
}

rc_status rc_patch_set_resolve(rc_rect *rects, const rc_patch_set *set, rc_side side, int width, int height,
                               rc_error *err)
{
    const double across = set->fractions ? width : 1, down = set->fractions ? height : 1;
    for (size_t i = 0; i < set->count; i++) {
        const rc_box box = side == RC_SIDE_GAME ? set->items[i].game : set->items[i].studio;
        rects[i] = (rc_rect){round_half_up(box.x0 * across), round_half_up(box.y0 * down),
                             round_half_up(box.x1 * across), round_half_up(box.y1 * down)};
        RC_TRY(rc_rect_require_inside(rects[i], set->items[i].name, width, height, err));
    }
    return RC_OK;
}
