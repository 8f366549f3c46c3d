/* Filters for one-channel images. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/image.h>

/* A zeroed image whose values live in the arena. */
rc_status rc_image_in_arena(rc_image *out, rc_arena *arena, int width, int height, int channels,
                            rc_error *err);

/* Gaussian, with the edge pixels continued outward. `out` has the size of `in`, and may be it. */
rc_status rc_filter_blur(rc_image *out, const rc_image *in, double sigma_px, rc_error *err);
/* Keeps the detail between two sizes: the blur at `fine_px` less the blur at `coarse_px`. `out` may be `in`.
 */
rc_status rc_filter_band(rc_image *out, const rc_image *in, double fine_px, double coarse_px, rc_error *err);
/* log(value + floor), in place, with the floor a twentieth of the mean so that noise in the dark stays small.
 */
void rc_filter_log(rc_image *image);
/* The same into a copy, in the arena. */
rc_status rc_filter_log_copy(rc_image *out, rc_arena *arena, const rc_image *image, rc_error *err);

/* Bilinear, for any number of channels, at a place in pixels. False, with `out` untouched, outside the image.
 */
static inline bool rc_image_sample(float *out, const rc_image *image, int channels, rc_vec2 at)
{
    if (!(at.x >= 0 && at.y >= 0 && at.x <= image->width && at.y <= image->height))
        return false;
    const double x = rc_max(at.x - 0.5, 0), y = rc_max(at.y - 0.5, 0);
    const int x0 = (int)x, y0 = (int)y;
    const float across = (float)(x - x0), down = (float)(y - y0);
    const int right = x0 + 1 < image->width ? channels : 0;
    const float *top = rc_image_at(image, x0, y0),
                *bottom = rc_image_at(image, x0, rc_min_int(y0 + 1, image->height - 1));
    for (int c = 0; c < channels; c++) {
        const float above = top[c] + across * (top[c + right] - top[c]);
        const float below = bottom[c] + across * (bottom[c + right] - bottom[c]);
        out[c] = above + down * (below - above);
    }
    return true;
}
