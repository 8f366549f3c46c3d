/* Part of a frame taken back to scene-linear, pixel by pixel, for measurements that are not means of boxes.
 */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/grade.h>

/* It lives in the arena that it was made in. */
typedef struct {
    rc_frame linear; /* RC_SAMPLE_LINEAR */
    uint8_t *flags;  /* RC_INVERSE_ bits, for each pixel of the window */
    size_t count;
} rc_scene_pixels;

/* Inverts the part of `rect` that lies in the frame's window. */
rc_status rc_scene_pixels_invert(rc_scene_pixels *out, rc_arena *arena, const rc_frame *frame, rc_rect rect,
                                 const rc_grade *grade, rc_error *err);

/* Pixels are numbered row by row through the window. */
static inline const float *rc_scene_pixel(const rc_scene_pixels *pixels, size_t index)
{
    return (const float *)pixels->linear.samples + 3 * index;
}

static inline size_t rc_scene_pixel_index(const rc_scene_pixels *pixels, int x, int y)
{
    const rc_rect window = pixels->linear.window;
    return (size_t)(y - window.y0) * (size_t)rc_rect_width(window) + (size_t)(x - window.x0);
}

static inline double rc_scene_pixel_luminance(const rc_scene_pixels *pixels, size_t index)
{
    const float *rgb = rc_scene_pixel(pixels, index);
    return rc_luminance(rgb[0], rgb[1], rgb[2]);
}

/* The quantile at `fraction` of each channel. */
rc_status rc_scene_pixels_quantile(rc_linear_rgb *out, rc_arena *arena, const rc_scene_pixels *pixels,
                                   double fraction, rc_error *err);
