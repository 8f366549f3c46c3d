#include "measure/marked_frame.h"

#include "base/text.h"
#include "measure/patch_set.h"

rc_box rc_marked_frame_bounds(const rc_marked_frame *shot)
{
    rc_box bounds = rc_polygon_bounds(&shot->regions.mask);
    for (size_t i = 0; i < shot->regions.box_count; i++)
        bounds = rc_box_union(bounds, shot->regions.boxes[i].box);
    return bounds;
}

/* To a millionth of a pixel. A map fitted to equal landmarks is the identity only to rounding, which would
 * otherwise tip an edge that lies on a half, and a frame would differ from itself. */
static double settled(double place)
{
    return round(place * 1e6) / 1e6;
}

static rc_box settled_box(rc_box box)
{
    return (rc_box){settled(box.x0), settled(box.y0), settled(box.x1), settled(box.y1)};
}

/* nearbyint takes halves to even. */
rc_rect rc_rect_carried(const rc_affine *map, rc_box box)
{
    const double scale = rc_affine_scale(map);
    const rc_box moved = settled_box(rc_box_around(rc_affine_apply(map, rc_box_centre(box)),
                                                   (box.x1 - box.x0) * scale, (box.y1 - box.y0) * scale));
    return rc_rect_covering(
        (rc_box){nearbyint(moved.x0), nearbyint(moved.y0), nearbyint(moved.x1), nearbyint(moved.y1)});
}

static rc_status carry_mask(rc_marked_frame *shot, rc_arena *arena, const rc_regions *regions,
                            const rc_affine *map, rc_error *err)
{
    rc_regions *own = &shot->regions;
    RC_ALLOC(own->mask.points, arena, regions->mask.count, err);
    RC_ALLOC(own->exclusions, arena, regions->exclusion_count, err);
    own->mask.count = regions->mask.count;
    own->exclusion_count = regions->exclusion_count;
    for (size_t i = 0; i < own->mask.count; i++) {
        const rc_vec2 point = rc_affine_apply(map, regions->mask.points[i]);
        own->mask.points[i] = (rc_vec2){settled(point.x), settled(point.y)};
    }
    for (size_t i = 0; i < own->exclusion_count; i++)
        own->exclusions[i] = settled_box(rc_affine_apply_box(map, regions->exclusions[i]));
    /* Clipped by the edge, the mask would hold different skin in each frame. A pixel over is only rounding.
     */
    const rc_box bounds = rc_polygon_bounds(&own->mask);
    if (!rc_box_is_inside((rc_box){bounds.x0 + 1, bounds.y0 + 1, bounds.x1 - 1, bounds.y1 - 1},
                          shot->frame.width, shot->frame.height))
        return rc_fail(err, RC_ERR_DATA, "the mask (x %.0f to %.0f, y %.0f to %.0f) is off the %d x %d image",
                       bounds.x0, bounds.x1, bounds.y0, bounds.y1, shot->frame.width, shot->frame.height);
    return RC_OK;
}

/* Appends the box to every shot, or to none. */
static rc_status add_box(rc_marked_frame *shots, size_t count, const rc_region *region,
                         const rc_affine maps[2], rc_error *err)
{
    const rc_rect rects[2] = {rc_rect_carried(&maps[0], region->box), rc_rect_carried(&maps[1], region->box)};
    for (size_t s = 0; s < count; s++) {
        const rc_frame *frame = &shots[s].frame;
        RC_TRY(rc_error_at(
            shots[s].path,
            rc_rect_require_inside(rects[s > 0], region->name, frame->width, frame->height, err), err));
    }
    for (size_t s = 0; s < count; s++) {
        rc_region *added = &shots[s].regions.boxes[shots[s].regions.box_count++];
        *added = *region;
        added->box = rc_box_from_rect(rects[s > 0]);
    }
    return RC_OK;
}

rc_status rc_marked_frames_place(rc_marked_frame *shots, size_t count, rc_alignment *alignment,
                                 rc_arena *arena, const rc_regions *regions, rc_error *err)
{
    RC_TRY(rc_align_landmarks(alignment, &regions->studio, &regions->game, err));
    const rc_affine maps[2] = {RC_AFFINE_IDENTITY, alignment->to_from};
    for (size_t s = 0; s < count; s++) {
        shots[s].regions = (rc_regions){.game = s ? regions->studio : regions->game};
        RC_ALLOC(shots[s].regions.boxes, arena, regions->box_count, err);
    }
    for (size_t i = 0; i < regions->box_count; i++) {
        const rc_status status = add_box(shots, count, &regions->boxes[i], maps, err);
        if (status != RC_OK && !regions->from_template)
            return status;
    }
    for (size_t s = 0; s < count; s++) {
        rc_marked_frame *shot = &shots[s];
        RC_TRY(rc_error_at(
            shot->path,
            rc_landmarks_require_inside(&shot->regions.game, shot->frame.width, shot->frame.height, err),
            err));
        RC_TRY(rc_error_at(shot->path, carry_mask(shot, arena, regions, &maps[s > 0], err), err));
    }
    return RC_OK;
}
