/* Dividing a face into the cells that are fitted and the named boxes that are reported. */
#pragma once

#include "capture/skin.h"

/* Some points of a face. Their weights sum to 1, unless there are none. */
typedef struct {
    const char *region; /* the named box that it is or lies in; NULL for none */
    rc_box box;         /* in the game frame */
    uint32_t *points;
    float *weights;
    size_t count;
    bool off_skin; /* a template's box that is not mostly bare skin in this picture */
    double area;   /* in whole cells; 0 for a named box, which is only reported */
} rc_footprint;

/* The named boxes come first, strands and all. */
typedef struct {
    rc_footprint *items;
    size_t count, region_count;
} rc_footprints;

rc_status rc_footprints_lay(rc_footprints *out, rc_arena *arena, const rc_face *face,
                            const rc_face_view *view, double px_per_mm, const rc_skin *skin,
                            const rc_regions *regions, const rc_capture *capture, rc_error *err);

static inline float rc_footprint_mean(const rc_footprint *footprint, const float *map)
{
    float sum = 0;
    for (size_t i = 0; i < footprint->count; i++)
        sum += footprint->weights[i] * map[footprint->points[i]];
    return sum;
}
