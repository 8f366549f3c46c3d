/* Maps from one frame to another, fitted to landmarks. */
#pragma once

#include "measure/regions.h"

/* x' = xx x + xy y + x0;  y' = yx x + yy y + y0. */
typedef struct {
    double xx, xy, x0, yx, yy, y0;
} rc_affine;

#define RC_AFFINE_IDENTITY ((rc_affine){.xx = 1, .yy = 1})

/* A shift by (dx, dy), and then `map`. */
static inline rc_affine rc_affine_shifted(rc_affine map, double dx, double dy)
{
    return (rc_affine){map.xx, map.xy, map.x0 + map.xx * dx + map.xy * dy,
                       map.yx, map.yy, map.y0 + map.yx * dx + map.yy * dy};
}

static inline rc_vec2 rc_affine_apply(const rc_affine *map, rc_vec2 p)
{
    return (rc_vec2){map->xx * p.x + map->xy * p.y + map->x0, map->yx * p.x + map->yy * p.y + map->y0};
}

/* For a map that is not singular. */
rc_affine rc_affine_invert(const rc_affine *map);
/* `first`, then `second`. */
rc_affine rc_affine_then(const rc_affine *first, const rc_affine *second);
/* The square root of the change in area. */
double rc_affine_scale(const rc_affine *map);
/* An upright box about the mapped centre, each side scaled as the map scales that direction. */
rc_box rc_affine_apply_box(const rc_affine *map, rc_box box);
/* Least squares over `count` pairs of points. Those of `from` must not lie on one line. */
rc_affine rc_affine_fit(const rc_vec2 *to, const rc_vec2 *from, size_t count);

typedef struct {
    rc_affine to_from; /* carries a point of `from` into `to` */
    double rms_px;     /* of the landmarks, in `to` */
    size_t count;      /* of the landmarks that both have */
} rc_alignment;

/* Least squares over the landmarks of the same name. Refuses fewer than three, collinear ones, swapped left
 * and right, and a landmark far from where the others put it. The caller adds the file's name to the message.
 */
rc_status rc_align_landmarks(rc_alignment *out, const rc_landmarks *to, const rc_landmarks *from,
                             rc_error *err);
