/* Classes of pixels, such as skin and hair, picked in each frame by colour. The idle moves a box off what it
 * was drawn on; a class is the same material in any pose. */
#pragma once

#include "measure/align.h"
#include "measure/sample.h"

enum { RC_MAX_CLASSES = 16, RC_PERCENTILE_COUNT = 5 };
extern const int rc_percentiles[RC_PERCENTILE_COUNT];

typedef struct {
    char name[RC_NAME_SIZE];
    rc_polygon *polygons; /* the class lies within any of these */
    size_t polygon_count;
    bool seed_from_box; /* the seed is the median of `seed_box`; otherwise it is `seed` */
    rc_box seed_box;
    rc_srgb seed;
    double tolerance; /* from the seed, in scene-linear chromaticity: (r, g, b) / (r + g + b) */
    double stops;     /* from the class's own level, which is found afresh in each frame */
} rc_pixel_class;

/* It lives in the arena that it was made in. */
typedef struct {
    rc_pixel_class items[RC_MAX_CLASSES];
    size_t count;
} rc_classes;

/* With the default tolerance and stops, and nothing else. */
rc_pixel_class rc_pixel_class_defaults(void);
/* The index of the class of that name, or -1. */
int rc_classes_find(const rc_classes *classes, const char *name);

/* "skin", within the mask or else around the skin boxes and seeded by the forehead, and "hair", around the
 * user's front-lit hair boxes and seeded by the first. Either may be absent. `map` carries the regions to the
 * frame.
 */
rc_status rc_classes_from_regions(rc_classes *out, rc_arena *arena, const rc_regions *regions,
                                  const rc_affine *map, rc_error *err);

/* The pixels that the two functions below read; they take a frame that holds all of it that is in the
 * picture. */
rc_rect rc_classes_window(const rc_classes *classes);

/* Fills one scene-linear seed for each class. */
rc_status rc_classes_seed(rc_linear_rgb *seeds, const rc_classes *classes, const rc_frame *frame,
                          const rc_grade *grade, rc_error *err);

typedef struct {
    rc_sample sample;
    double luminance; /* of sample.linear */
    /* When asked for: of scene-linear luminance, and the 8-bit code at which the grade shows a grey of each.
     */
    double percentiles[RC_PERCENTILE_COUNT], percentile_codes[RC_PERCENTILE_COUNT];
} rc_class_sample;

/* Fills one sample for each class. A pixel that several would take goes to the nearest. Fails with
 * RC_ERR_DATA when a class has too few pixels, or too many that the grade cannot invert. */
rc_status rc_classes_sample(rc_class_sample *out, const rc_classes *classes, const rc_linear_rgb *seeds,
                            const rc_frame *frame, const rc_grade *grade, bool percentiles, rc_error *err);
