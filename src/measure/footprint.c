#include "measure/footprint.h"

#include <string.h>

rc_status rc_placement_create(rc_placement *out, rc_arena *arena, int width, int height,
                              const rc_warp *game_from_grid, rc_error *err)
{
    *out = (rc_placement){width, height, .grid_from_game = rc_affine_invert(&game_from_grid->map)};
    RC_ALLOC(out->places, arena, width * height, err);
    double deepest = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            out->places[y * width + x] = rc_warp_apply(game_from_grid, x, y);
            deepest =
                game_from_grid->depth ? rc_max(deepest, fabsf(*rc_image_at(game_from_grid->depth, x, y))) : 0;
        }
    out->slack_px = 1 + deepest * hypot(game_from_grid->parallax.x, game_from_grid->parallax.y);
    return RC_OK;
}

static rc_rect pixels_near(const rc_placement *placement, rc_box box)
{
    rc_vec2 corners[] = {{box.x0, box.y0}, {box.x1, box.y0}, {box.x0, box.y1}, {box.x1, box.y1}};
    for (size_t i = 0; i < RC_COUNT(corners); i++)
        corners[i] = rc_affine_apply(&placement->grid_from_game, corners[i]);
    const rc_box bounds = rc_polygon_bounds(&(rc_polygon){corners, RC_COUNT(corners)});
    return rc_grid_over(rc_box_with_margin(bounds, placement->slack_px), 1, placement->width,
                        placement->height)
        .window;
}

static double overlap(double middle, double half, double low, double high)
{
    return rc_max(rc_min(middle + half, high) - rc_max(middle - half, low), 0) / (2 * half);
}

rc_status rc_footprint_create(rc_footprint *out, rc_arena *arena, const rc_placement *placement, rc_box box,
                              const bool *take, rc_error *err)
{
    const rc_rect near = pixels_near(placement, box);
    *out = (rc_footprint){0};
    RC_ALLOC(out->pixels, arena, rc_rect_width(near) * rc_rect_height(near), err);
    RC_ALLOC(out->weights, arena, rc_rect_width(near) * rc_rect_height(near), err);
    const double half = 0.5 / rc_affine_scale(&placement->grid_from_game);
    for (int y = near.y0; y < near.y1; y++)
        for (int x = near.x0; x < near.x1; x++) {
            const size_t pixel = (size_t)y * (size_t)placement->width + (size_t)x;
            const rc_vec2 place = placement->places[pixel];
            const double area =
                overlap(place.x, half, box.x0, box.x1) * overlap(place.y, half, box.y0, box.y1);
            if (area > 1e-6 && (!take || take[pixel])) {
                out->pixels[out->count] = pixel;
                out->weights[out->count++] = (float)area;
                out->area += area;
            }
        }
    for (size_t i = 0; i < out->count; i++)
        out->weights[i] /= (float)out->area;
    return RC_OK;
}

rc_status rc_footprint_shrink(rc_footprint *out, rc_arena *arena, const rc_footprint *footprint, int width,
                              int factor, rc_error *err)
{
    *out = (rc_footprint){0};
    RC_ALLOC(out->pixels, arena, footprint->count, err);
    RC_ALLOC(out->weights, arena, footprint->count, err);
    const int coarse_width = (width + factor - 1) / factor;
    for (size_t i = 0; i < footprint->count; i++) {
        const int y = (int)footprint->pixels[i] / width, x = (int)footprint->pixels[i] - y * width;
        const size_t coarse = (size_t)(y / factor) * (size_t)coarse_width + (size_t)(x / factor);
        /* Pixels come row by row, so a coarse one that has been met is among the last row's worth. */
        const size_t first = out->count > (size_t)coarse_width ? out->count - (size_t)coarse_width : 0;
        size_t after = out->count;
        while (after > first && out->pixels[after - 1] != coarse)
            after--;
        if (after == first) {
            out->pixels[out->count++] = coarse;
            after = out->count;
        }
        out->weights[after - 1] += footprint->weights[i];
    }
    return RC_OK;
}

static inline void add_up(float *mean, const rc_footprint *footprint, const float *values, size_t channels)
{
    float sum[RC_PLANE_CHANNELS] = {0};
    for (size_t i = 0; i < footprint->count; i++)
        for (size_t c = 0; c < channels; c++)
            sum[c] += footprint->weights[i] * values[footprint->pixels[i] * channels + c];
    memcpy(mean, sum, channels * sizeof *sum);
}

void rc_footprint_mean(float *mean, const rc_footprint *footprint, const rc_image *image)
{
    if (image->channels == RC_PLANE_CHANNELS) /* a constant count compiles to one vector operation */
        add_up(mean, footprint, image->values, RC_PLANE_CHANNELS);
    else
        add_up(mean, footprint, image->values, (size_t)image->channels);
}
