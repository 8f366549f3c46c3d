#include "commands/patches/box_source.h"

#include "measure/marked_frame.h"
#include <stdlib.h>

static void add_patch(rc_measured_patches *out, const char *name, rc_rect rect, rc_box box)
{
    out->items[out->count++] =
        (rc_measured_patch){.name = name, .rect = rect, .centre = rc_box_centre(box), .match = NAN};
}

static rc_status place_regions(rc_measured_patches *out, const rc_box_source *source, const rc_frame *frame,
                               rc_error *err)
{
    const int width = frame->width, height = frame->height;
    const rc_regions *regions = source->regions;
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        const rc_affine map =
            source->side == RC_SIDE_STUDIO ? source->studio.to_from : (rc_affine){.xx = 1, .yy = 1};
        const rc_box box = rc_affine_apply_box(&map, region->box);
        if (regions->from_template && !rc_box_is_inside(box, width, height))
            continue;
        const rc_rect rect = rc_rect_carried(&map, region->box);
        RC_TRY(rc_rect_require_inside(rect, region->name, width, height, err));
        add_patch(out, region->name, rect, box);
    }
    if (out->count == 0)
        return rc_fail(err, RC_ERR_DATA, "no box of the regions file lies on the %d x %d image", width,
                       height);
    return RC_OK;
}

static rc_status place_patches(rc_measured_patches *out, const rc_patch_set *set, rc_side side,
                               const rc_frame *frame, rc_error *err)
{
    rc_rect *rects = calloc(set->count, sizeof *rects);
    if (!rects)
        return rc_fail_memory(err);
    const rc_status status = rc_patch_set_resolve(rects, set, side, frame->width, frame->height, err);
    for (size_t i = 0; status == RC_OK && i < set->count; i++)
        add_patch(out, set->items[i].name, rects[i], rc_box_from_rect(rects[i]));
    free(rects);
    return status;
}

rc_rect rc_box_source_face(const rc_box_source *source)
{
    if (!source->regions)
        return (rc_rect){0};
    const rc_landmarks *landmarks =
        source->side == RC_SIDE_STUDIO ? &source->regions->studio : &source->regions->game;
    return landmarks->count ? rc_rect_covering(rc_landmarks_bounds(landmarks)) : (rc_rect){0};
}

rc_status rc_box_source_place(rc_measured_patches *out, const rc_box_source *source, const rc_frame *frame,
                              rc_error *err)
{
    const size_t most = source->regions   ? source->regions->box_count
                        : source->patches ? source->patches->count
                                          : 0;
    out->items = calloc(most + 1, sizeof *out->items);
    if (!out->items)
        return rc_fail_memory(err);
    if (source->regions)
        return place_regions(out, source, frame, err);
    if (source->patches)
        return place_patches(out, source->patches, source->side, frame, err);
    const rc_rect whole = {0, 0, frame->width, frame->height};
    add_patch(out, "frame", whole, rc_box_from_rect(whole));
    return RC_OK;
}
