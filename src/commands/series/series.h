/* The capture protocol's questions, from files (docs/series.md). Results live in the arena, and borrow the
 * paths. One bad frame fails the whole series, since the answer rests on all of them. */
#pragma once

#include "base/parallel.h"
#include "commands/patches/patches.h"
#include "measure/metal.h"
#include "measure/profile.h"
#include "measure/series.h"

typedef struct {
    const char *const *paths;
    size_t count; /* at least 1 */
    const rc_grade *grade;
} rc_series_input;

typedef struct {
    const rc_classes *classes;
    bool reseed; /* each frame's seed boxes give its own seeds; otherwise the first frame's serve for all */
    bool percentiles;
    const rc_series
        *like; /* if set, the classes were drawn on this series, whose size the frames must have */
    rc_progress progress;
} rc_series_params;

rc_status rc_series_measure(rc_series *out, rc_arena *arena, const rc_series_input *input,
                            const rc_series_params *params, rc_error *err);

typedef struct {
    double exposure;    /* k, above 0 */
    double albedo;      /* of the skin, above 0 */
    double reflectance; /* of the metal, above 0 */
} rc_ambient_params;

/* What one box of one frame allows. Direct light that reaches the box only loosens the bound. */
typedef struct {
    const char *path, *patch;
    bool lossy, is_metal;
    rc_metal metal;       /* when is_metal */
    rc_linear_rgb linear; /* a shadow's mean, or a metal's body */
    double clipped;
    double ambient;     /* the most that the ambient can be, in the rig's units */
    double of_forehead; /* the most of the forehead's light that can be ambient */
} rc_ambient_bound;

typedef struct {
    rc_ambient_bound *items;
    size_t count;
} rc_ambient_bounds;

/* A bound for each box named nose_shadow* or metal* in each frame; "forehead" is the reference. Of `boxes`,
 * only the boxes and the tracking are used. */
rc_status rc_series_ambient(rc_ambient_bounds *out, rc_arena *arena, const rc_series_input *input,
                            const rc_patches_params *boxes, const rc_ambient_params *params, rc_error *err);

typedef struct {
    const char *path;
    bool lossy;
    rc_profile_point *points;
    size_t count;
} rc_profile;

/* Points *out at one profile for each frame. */
rc_status rc_series_profiles(rc_profile **out, rc_arena *arena, const rc_series_input *input,
                             const rc_line *line, rc_error *err);
