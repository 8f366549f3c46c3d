#include "measure/plane.h"

#include "measure/filter.h"

rc_grid rc_grid_over(rc_box box, int bin, int width, int height)
{
    rc_rect window = {(int)rc_clamp(box.x0, 0, width), (int)rc_clamp(box.y0, 0, height),
                      (int)rc_clamp(box.x1 + bin, 0, width), (int)rc_clamp(box.y1 + bin, 0, height)};
    window.x1 -= rc_rect_width(window) % bin;
    window.y1 -= rc_rect_height(window) % bin;
    return (rc_grid){window, bin};
}

rc_affine rc_grid_from_frame(rc_grid grid)
{
    const double scale = 1.0 / grid.bin;
    return (rc_affine){scale, 0, -scale * grid.window.x0, 0, scale, -scale * grid.window.y0};
}

rc_status rc_plane_create(rc_image *out, rc_arena *arena, rc_grid grid, rc_error *err)
{
    return rc_image_in_arena(out, arena, rc_rect_width(grid.window) / grid.bin,
                             rc_rect_height(grid.window) / grid.bin, RC_PLANE_CHANNELS, err);
}

rc_status rc_plane_luminance(rc_image *out, rc_arena *arena, const rc_image *plane, rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, arena, plane->width, plane->height, 1, err));
    for (size_t i = 0; i < rc_image_pixels(plane); i++)
        out->values[i] = (float)rc_plane_luminance_at(plane, i);
    return RC_OK;
}

rc_status rc_plane_shrink(rc_image *out, rc_arena *arena, const rc_image *plane, int factor, rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, arena, (plane->width + factor - 1) / factor,
                             (plane->height + factor - 1) / factor, RC_PLANE_CHANNELS, err));
    for (int y = 0; y < plane->height; y++) {
        const int rows = rc_min_int(factor, plane->height - y / factor * factor);
        for (int x = 0; x < out->width; x++) {
            const int columns = rc_min_int(factor, plane->width - x * factor);
            const float *in = rc_image_at(plane, x * factor, y);
            float sum[RC_PLANE_CHANNELS] = {0}, *mean = rc_image_at(out, x, y / factor);
            for (int i = 0; i < columns; i++)
                for (int c = 0; c < RC_PLANE_CHANNELS; c++)
                    sum[c] += in[i * RC_PLANE_CHANNELS + c];
            for (int c = 0; c < RC_PLANE_CHANNELS; c++)
                mean[c] += sum[c] / (float)(rows * columns);
        }
    }
    return RC_OK;
}

void rc_plane_resample(rc_image *out, const rc_image *plane, const rc_warp *warp)
{
    /* A bilinear sample is as wide as a pixel of `plane`; four cover one of up to twice that. */
    const double reach = rc_max(0.5 - 0.5 / rc_affine_scale(&warp->map), 0);
    const rc_vec2 across = {warp->map.xx * reach, warp->map.yx * reach},
                  down = {warp->map.xy * reach, warp->map.yy * reach};
    const int taps = reach > 0.1 ? 4 : 1;
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++) {
            const rc_vec2 middle = rc_warp_apply(warp, x, y);
            float sum[RC_PLANE_CHANNELS] = {0};
            for (int tap = 0; tap < taps; tap++) {
                const double u = taps == 1 ? 0 : 2 * (tap & 1) - 1, v = taps == 1 ? 0 : (tap & 2) - 1;
                float value[RC_PLANE_CHANNELS] = {[RC_PLANE_FLAGGED] = 1};
                rc_image_sample(
                    value, plane, RC_PLANE_CHANNELS,
                    (rc_vec2){middle.x + u * across.x + v * down.x, middle.y + u * across.y + v * down.y});
                for (int c = 0; c < RC_PLANE_CHANNELS; c++)
                    sum[c] += value[c];
            }
            for (int c = 0; c < RC_PLANE_CHANNELS; c++)
                rc_image_at(out, x, y)[c] = sum[c] / (float)taps;
        }
}
