/* What tracking does to one-channel images. Results live in the arena, and are not for rc_image_free. */
#pragma once

#include "base/rect.h"
#include "measure/align.h"
#include "measure/filter.h"

/* Means of 2 x 2 pixels, so that coordinates halve exactly. An odd last row or column is dropped. */
rc_status rc_mono_halve(rc_image *out, rc_arena *arena, const rc_image *image, rc_error *err);
/* What is finer than `sigma_px` in the image, lightly smoothed so that it can be interpolated. Values level
 * off at `knee`: the strongest edges are outlines and shadows, which do not move with the skin. */
rc_status rc_mono_detail(rc_image *out, rc_arena *arena, const rc_image *image, double sigma_px, double knee,
                         rc_error *err);
/* Fills `out` from `image`, bilinearly, repeating its edge. */
void rc_mono_warp(rc_image *out, const rc_image *image, const rc_affine *image_from_out);

double rc_mono_mean(const rc_image *image, rc_rect rect);

/* The normalised correlation of `rect` in `a` with the same rectangle moved by (dx, dy) in `b`, over the part
 * that both hold. It is 0 where either is flat, or less than half of the rectangle is left. */
double rc_mono_correlate(const rc_image *a, rc_rect rect, const rc_image *b, int dx, int dy);

typedef struct {
    int dx, dy;
    double correlation;
} rc_mono_match;

/* The best of the shifts in `shifts`, each marked down by `pull` times its squared length. */
rc_mono_match rc_mono_search(const rc_image *a, rc_rect rect, const rc_image *b, rc_rect shifts, double pull);

static inline rc_rect rc_mono_rect(const rc_image *image)
{
    return (rc_rect){0, 0, image->width, image->height};
}

/* The same map between images that are both `scale` times as large. */
static inline rc_affine rc_affine_resized(rc_affine map, double scale)
{
    map.x0 *= scale;
    map.y0 *= scale;
    return map;
}
