#include "measure/scene_pixels.h"

#include "base/stats.h"

rc_status rc_scene_pixels_invert(rc_scene_pixels *out, rc_arena *arena, const rc_frame *frame, rc_rect rect,
                                 const rc_grade *grade, rc_error *err)
{
    rect = rc_rect_overlap(rect, frame->window);
    if (rc_rect_is_empty(rect))
        rect = (rc_rect){0};
    const size_t width = (size_t)rc_rect_width(rect);
    *out =
        (rc_scene_pixels){.linear = {frame->width, frame->height, rect, RC_SAMPLE_LINEAR, frame->lossy, NULL},
                          .count = width * (size_t)rc_rect_height(rect)};
    float *values;
    RC_ALLOC(values, arena, 3 * out->count, err);
    RC_ALLOC(out->flags, arena, out->count, err);
    out->linear.samples = values;
    for (int y = rect.y0; y < rect.y1; y++) {
        const size_t first = rc_scene_pixel_index(out, rect.x0, y);
        rc_invert_pixels(values + 3 * first, out->flags + first, grade, rc_frame_at(frame, rect.x0, y),
                         frame->type, width);
    }
    return RC_OK;
}

rc_status rc_scene_pixels_quantile(rc_linear_rgb *out, rc_arena *arena, const rc_scene_pixels *pixels,
                                   double fraction, rc_error *err)
{
    double *values, found[3];
    RC_ALLOC(values, arena, pixels->count, err);
    for (int c = 0; c < 3; c++) {
        for (size_t i = 0; i < pixels->count; i++)
            values[i] = rc_scene_pixel(pixels, i)[c];
        found[c] = rc_quantile(values, pixels->count, fraction);
    }
    *out = (rc_linear_rgb){found[0], found[1], found[2]};
    return RC_OK;
}
