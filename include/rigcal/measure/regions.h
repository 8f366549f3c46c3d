/* Places on a face, in pixels. */
#pragma once

#include <rigcal/base/arena.h>
#include <rigcal/base/limits.h>
#include <rigcal/base/vec.h>

typedef struct {
    char name[RC_NAME_SIZE];
    rc_vec2 at;
} rc_landmark;

typedef struct {
    rc_landmark *items;
    size_t count;
} rc_landmarks;

/* [x0, x1) x [y0, y1), not rounded. */
typedef struct {
    double x0, y0, x1, y1;
} rc_box;

typedef struct {
    char name[RC_NAME_SIZE];
    rc_box box;
} rc_region;

typedef struct {
    rc_vec2 *points;
    size_t count;
} rc_polygon;

/* A regions file. All but `studio` are in the game frame. It lives in the arena that it was made in. */
typedef struct {
    rc_landmarks game, studio; /* either may be empty */
    rc_region *boxes;
    size_t box_count;
    rc_polygon mask; /* may be empty */
    rc_box *exclusions;
    size_t exclusion_count;
} rc_regions;

/* NULL when there is none of that name. */
const rc_landmark *rc_landmarks_find(const rc_landmarks *landmarks, const char *name);
bool rc_polygon_contains(const rc_polygon *polygon, rc_vec2 point);
/* Inside the mask and outside every exclusion. */
bool rc_regions_mask_contains(const rc_regions *regions, rc_vec2 point);
