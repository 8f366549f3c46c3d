/* Describing classes. class_sample.c picks their pixels. */
#include "measure/classes.h"

#include "base/rect.h"
#include <stdio.h>
#include <string.h>

rc_pixel_class rc_pixel_class_defaults(void)
{
    /* Skin under the white key and under the cyan fills is 0.1 apart; the red menu is 0.3 away. Dark hair is
     * four stops below skin. */
    return (rc_pixel_class){.tolerance = 0.15, .stops = 3};
}

int rc_classes_find(const rc_classes *classes, const char *name)
{
    for (size_t i = 0; i < classes->count; i++)
        if (strcmp(classes->items[i].name, name) == 0)
            return (int)i;
    return -1;
}

rc_rect rc_classes_window(const rc_classes *classes)
{
    rc_rect window = {0};
    for (const rc_pixel_class *item = classes->items; item < classes->items + classes->count; item++) {
        for (size_t i = 0; i < item->polygon_count; i++)
            window = rc_rect_union(window, rc_rect_covering(rc_polygon_bounds(&item->polygons[i])));
        if (item->seed_from_box)
            window = rc_rect_union(window, rc_rect_covering(item->seed_box));
    }
    return window;
}

static rc_status add_polygon(rc_pixel_class *item, rc_arena *arena, const rc_polygon *polygon,
                             const rc_affine *map, rc_error *err)
{
    rc_polygon *mapped = &item->polygons[item->polygon_count++];
    mapped->count = polygon->count;
    RC_ALLOC(mapped->points, arena, polygon->count, err);
    for (size_t i = 0; i < polygon->count; i++)
        mapped->points[i] = rc_affine_apply(map, polygon->points[i]);
    return RC_OK;
}

static rc_status add_box(rc_pixel_class *item, rc_arena *arena, rc_box box, const rc_affine *map,
                         rc_error *err)
{
    rc_vec2 corners[4] = {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
    return add_polygon(item, arena, &(rc_polygon){corners, 4}, map, err);
}

/* Boxes are grown to leave the head room to move. */
static rc_status outline_class(rc_pixel_class *item, rc_arena *arena, const rc_regions *regions,
                               rc_region_kind kind, const rc_affine *map, rc_error *err)
{
    RC_ALLOC(item->polygons, arena, regions->box_count, err);
    if (kind == RC_REGION_SKIN && regions->mask.count > 0)
        return add_polygon(item, arena, &regions->mask, map, err);
    rc_rect skin = {0};
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        if (rc_region_kind_of(region->name) != kind)
            continue;
        if (kind == RC_REGION_HAIR)
            RC_TRY(add_box(item, arena, rc_box_grown(region->box, 0.5), map, err));
        skin = rc_rect_union(skin, rc_rect_covering(region->box));
    }
    return kind == RC_REGION_SKIN ? add_box(item, arena, rc_box_grown(rc_box_from_rect(skin), 0.25), map, err)
                                  : RC_OK;
}

static rc_status add_class(rc_classes *out, rc_arena *arena, const rc_regions *regions, rc_region_kind kind,
                           const rc_affine *map, rc_error *err)
{
    const rc_region *seed = NULL;
    for (size_t i = 0; i < regions->box_count; i++) {
        const rc_region *region = &regions->boxes[i];
        if (rc_region_kind_of(region->name) == kind && (!seed || strcmp(region->name, "forehead") == 0))
            seed = region;
    }
    if (!seed)
        return RC_OK;
    rc_pixel_class *item = &out->items[out->count++];
    *item = rc_pixel_class_defaults();
    snprintf(item->name, sizeof item->name, "%s", kind == RC_REGION_SKIN ? "skin" : "hair");
    item->seed_from_box = true;
    item->seed_box = rc_affine_apply_box(map, seed->box);
    return outline_class(item, arena, regions, kind, map, err);
}

rc_status rc_classes_from_regions(rc_classes *out, rc_arena *arena, const rc_regions *regions,
                                  const rc_affine *map, rc_error *err)
{
    out->count = 0;
    RC_TRY(add_class(out, arena, regions, RC_REGION_SKIN, map, err));
    /* A template only guesses where hair is. */
    return regions->from_template ? RC_OK : add_class(out, arena, regions, RC_REGION_HAIR, map, err);
}
