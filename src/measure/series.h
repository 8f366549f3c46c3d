/* What a series of frames says, from its classes of pixels (docs/series.md). */
#pragma once

#include "measure/classes.h"

typedef struct {
    const char *path;
    bool lossy;
    rc_vec2 shift_px; /* how far the polygons followed the head; NaN when it was not found, and they stayed */
    rc_class_sample classes[RC_MAX_CLASSES];
} rc_series_frame;

typedef struct {
    const rc_classes *classes;
    rc_series_frame *frames;
    size_t count;
    int width, height; /* of every frame */
} rc_series;

typedef struct {
    double mean, least, most; /* of the frames' scene-linear luminance */
    double plus_minus;        /* half the range over its middle, in per cent */
    double drift; /* the straight-line trend from the first frame to the last, in per cent of the mean */
} rc_steadiness;

/* For two frames or more. */
rc_steadiness rc_series_steadiness(const rc_series *series, size_t class_index);

/* The largest plus_minus of any class. */
double rc_series_unsteadiness(const rc_series *series);

/* The largest difference between the first two frames' percentiles, over every class, in 8-bit codes. */
double rc_series_mismatch(const rc_series *series);

/* One sample against another. */
typedef struct {
    double ratio;            /* of scene-linear luminance */
    rc_linear_rgb ratio_rgb; /* of each channel */
    rc_oklab difference;     /* of the mean colours as displayed */
    double delta_e;          /* its length */
} rc_class_change;

rc_class_change rc_class_change_from(const rc_class_sample *reference, const rc_class_sample *sample);
