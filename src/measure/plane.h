/* Planes: a window of a frame in scene-linear light, at about a pixel to the millimetre. A plane is an
 * rc_image of four channels: R, G, B and the fraction of the pixel that is no measurement. */
#pragma once

#include "measure/align.h"
#include <rigcal/colour.h>
#include <rigcal/image.h>

enum { RC_PLANE_FLAGGED = 3, RC_PLANE_CHANNELS };

/* Each pixel of the plane is the mean of bin x bin pixels of the window, whose sides are multiples of `bin`.
 */
typedef struct {
    rc_rect window;
    int bin;
} rc_grid;

/* The grid that covers as much of `box` as a frame of this size has. Its window may be empty. */
rc_grid rc_grid_over(rc_box box, int bin, int width, int height);
rc_affine rc_grid_from_frame(rc_grid grid);
rc_status rc_plane_create(rc_image *out, rc_arena *arena, rc_grid grid, rc_error *err);

static inline double rc_plane_luminance_at(const rc_image *plane, size_t pixel)
{
    const float *rgb = plane->values + pixel * RC_PLANE_CHANNELS;
    return rc_luminance(rgb[0], rgb[1], rgb[2]);
}

/* One channel, in the arena. */
rc_status rc_plane_luminance(rc_image *out, rc_arena *arena, const rc_image *plane, rc_error *err);
/* The means of factor x factor pixels; the last row and column may have fewer. */
rc_status rc_plane_shrink(rc_image *out, rc_arena *arena, const rc_image *plane, int factor, rc_error *err);

/* Carries a pixel of one plane into another. A head that has turned a little moves by its depth times the
 * parallax. */
typedef struct {
    rc_affine map;
    rc_vec2 parallax;      /* radians: the further turn to her left, and nod downward */
    const rc_image *depth; /* pixels toward the camera; NULL for none */
} rc_warp;

static inline rc_vec2 rc_warp_apply(const rc_warp *warp, int x, int y)
{
    const double depth = warp->depth ? *rc_image_at(warp->depth, x, y) : 0;
    return rc_affine_apply(&warp->map,
                           (rc_vec2){x + 0.5 + depth * warp->parallax.x, y + 0.5 + depth * warp->parallax.y});
}

/* Fills `out` with the area means of `plane` under the warp. What falls outside it is flagged. */
void rc_plane_resample(rc_image *out, const rc_image *plane, const rc_warp *warp);
