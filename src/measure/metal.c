#include "measure/metal.h"

/* A highlight outshines the body by this factor, and reaches this share of the brightest unclipped pixel. The
 * second keeps out the noise on a body that is nearly black. */
static const double least_contrast = 3, least_share = 0.25;

rc_status rc_metal_measure(rc_metal *out, rc_arena *arena, const rc_scene_pixels *pixels, rc_error *err)
{
    *out = (rc_metal){0};
    RC_TRY(rc_scene_pixels_quantile(&out->body, arena, pixels, 0.25, err));
    double brightest = 0;
    for (size_t i = 0; i < pixels->count; i++)
        if (!pixels->flags[i])
            brightest = rc_max(brightest, rc_scene_pixel_luminance(pixels, i));
    const double threshold = rc_max(least_contrast * rc_linear_luminance(out->body), least_share * brightest);
    double sums[3] = {0};
    for (size_t i = 0; i < pixels->count; i++) {
        if (rc_scene_pixel_luminance(pixels, i) <= threshold)
            continue;
        if (pixels->flags[i]) {
            out->clipped_pixels++;
            continue;
        }
        out->highlight_pixels++;
        for (int c = 0; c < 3; c++)
            sums[c] += rc_scene_pixel(pixels, i)[c];
    }
    const double count = out->highlight_pixels ? (double)out->highlight_pixels : NAN;
    out->highlight = (rc_linear_rgb){sums[0] / count - out->body.r, sums[1] / count - out->body.g,
                                     sums[2] / count - out->body.b};
    return RC_OK;
}
