/* How light and shadow divide a masked face: classes of pixels, and percentile ratios. */
#pragma once

#include "measure/regions.h"
#include <rigcal/grade.h>

/* By luminance over the reference's: at least 0.5, at least 0.12, and the rest. */
typedef enum { RC_CLASS_LIT, RC_CLASS_BAND, RC_CLASS_SHADOW, RC_CLASS_COUNT } rc_light_class;
extern const char *const rc_light_class_names[RC_CLASS_COUNT];

/* All scene-linear. What cannot be known is NaN: the colour of an empty class, and a percentile that falls
 * among black or clipped pixels. */
typedef struct {
    size_t pixels;
    double clipped; /* the fraction with a channel at the top of its range */
    struct {
        double share, red_over_green, blue_over_green;
    } classes[RC_CLASS_COUNT];
    double p5, p50, p95; /* of luminance */
    rc_rect area;        /* that `map` covers */
    uint8_t *map;        /* [rows][columns]: each pixel's class, or RC_CLASS_COUNT outside the mask */
} rc_contrast;

/* Measures the pixels of the frame's window whose centres are in the mask of `regions`, and allocates the map
 * in the arena. */
rc_status rc_contrast_measure(rc_contrast *out, rc_arena *arena, const rc_frame *frame, const rc_grade *grade,
                              const rc_regions *regions, double reference_luminance, rc_error *err);
