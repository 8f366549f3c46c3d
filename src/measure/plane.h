/* Planes: a window of a frame in scene-linear light, at about a pixel to the millimetre. */
#pragma once

#include "base/lanes.h"
#include "measure/align.h"
#include <rigcal/colour.h>
#include <rigcal/image.h>

/* Each pixel of the plane is the mean of bin x bin pixels of the window, whose sides are multiples of `bin`.
 */
typedef struct {
    rc_rect window;
    int bin;
} rc_grid;

/* The grid that covers as much of `box` as a frame of this size has. Its window may be empty. */
rc_grid rc_grid_over(rc_box box, int bin, int width, int height);
rc_affine rc_grid_from_frame(rc_grid grid);

/* A value for each pixel or point, followed by zeros up to a whole number of vectors. */
static inline size_t rc_padded_count(size_t count)
{
    return (count + RC_MAX_LANE_COUNT - 1) / RC_MAX_LANE_COUNT * RC_MAX_LANE_COUNT;
}

/* Points maps[0 .. map_count) at zeroed values for `count` pixels, in the arena. */
rc_status rc_maps_create(float **maps, size_t map_count, rc_arena *arena, size_t count, rc_error *err);

/* A pixel on a grade's toe or flat spot, or one that clips, only bounds the light. It enters as the middle of
 * its range, and half of the range goes into `slack`. */
typedef struct {
    rc_grid grid;
    int width, height;
    float *light[3], *slack[3];
} rc_plane;

rc_status rc_plane_create(rc_plane *out, rc_arena *arena, rc_grid grid, rc_error *err);

static inline size_t rc_plane_pixels(const rc_plane *plane)
{
    return (size_t)plane->width * (size_t)plane->height;
}

static inline float rc_luminance_at(float *const rgb[3], size_t index)
{
    return 0.2126F * rgb[0][index] + 0.7152F * rgb[1][index] + 0.0722F * rgb[2][index];
}

/* One channel, in the arena. */
rc_status rc_plane_luminance(rc_image *out, rc_arena *arena, const rc_plane *plane, rc_error *err);

/* The four pixels about a place, for bilinear sampling of any map of that size. */
typedef struct {
    size_t first, row;
    float across, down;
} rc_taps;

/* False outside the map, which is at least 2 x 2. */
static inline bool rc_taps_at(rc_taps *out, int width, int height, float x, float y)
{
    x -= 0.5F;
    y -= 0.5F;
    if (!(x >= 0 && y >= 0 && x < (float)(width - 1) && y < (float)(height - 1)))
        return false;
    const int column = (int)x, row = (int)y;
    *out = (rc_taps){(size_t)(row * width + column), (size_t)width, x - (float)column, y - (float)row};
    return true;
}

static inline float rc_taps_read(const rc_taps *taps, const float *map)
{
    const float *top = map + taps->first, *bottom = top + taps->row;
    const float above = top[0] + taps->across * (top[1] - top[0]);
    return above + taps->down * (bottom[0] + taps->across * (bottom[1] - bottom[0]) - above);
}
