/* A box on polished metal, which shows the ambient between its highlights and the lights' colour in them. */
#pragma once

#include "measure/scene_pixels.h"

typedef struct {
    rc_linear_rgb body; /* the lower quartile of each channel */
    rc_linear_rgb
        highlight; /* the mean of the unclipped highlights, less the body; NaN when there are none */
    size_t highlight_pixels, clipped_pixels; /* the highlights that count, and those that do not */
} rc_metal;

rc_status rc_metal_measure(rc_metal *out, rc_arena *arena, const rc_scene_pixels *pixels, rc_error *err);
