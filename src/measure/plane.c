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

rc_status rc_maps_create(float **maps, size_t map_count, rc_arena *arena, size_t count, rc_error *err)
{
    for (size_t i = 0; i < map_count; i++)
        RC_ALLOC(maps[i], arena, rc_padded_count(count), err);
    return RC_OK;
}

rc_status rc_plane_create(rc_plane *out, rc_arena *arena, rc_grid grid, rc_error *err)
{
    *out = (rc_plane){.grid = grid,
                      .width = rc_rect_width(grid.window) / grid.bin,
                      .height = rc_rect_height(grid.window) / grid.bin};
    RC_TRY(rc_maps_create(out->light, 3, arena, rc_plane_pixels(out), err));
    return rc_maps_create(out->slack, 3, arena, rc_plane_pixels(out), err);
}

rc_status rc_plane_luminance(rc_image *out, rc_arena *arena, const rc_plane *plane, rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, arena, plane->width, plane->height, 1, err));
    for (size_t i = 0; i < rc_plane_pixels(plane); i++)
        out->values[i] = rc_luminance_at(plane->light, i);
    return RC_OK;
}
