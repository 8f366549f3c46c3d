/* Places on a face, in pixels. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/error.h>
#include <rigcal/geometry.h>

enum { RC_MAX_LANDMARKS = 256, RC_MAX_MASK_POINTS = 4096 };

typedef struct {
    char name[RC_NAME_SIZE];
    rc_vec2 at;
} rc_landmark;

typedef struct {
    rc_landmark *items;
    size_t count;
} rc_landmarks;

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
    bool from_template; /* the user gave landmarks alone */
} rc_regions;

/* What a region shows, told by its name: hair_*, hair_rim_*, brow_*, lash_*, sclera*, background*, or else
 * skin. */
typedef enum {
    RC_REGION_SKIN,
    RC_REGION_HAIR,
    RC_REGION_HAIR_RIM,
    RC_REGION_BROW,
    RC_REGION_LASH,
    RC_REGION_SCLERA,
    RC_REGION_BACKGROUND
} rc_region_kind;

rc_region_kind rc_region_kind_of(const char *name);

static inline rc_vec2 rc_box_centre(rc_box box)
{
    return (rc_vec2){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
}
static inline rc_box rc_box_around(rc_vec2 centre, double width, double height)
{
    return (rc_box){centre.x - width / 2, centre.y - height / 2, centre.x + width / 2, centre.y + height / 2};
}
static inline rc_box rc_box_from_rect(rc_rect rect)
{
    return (rc_box){rect.x0, rect.y0, rect.x1, rect.y1};
}
static inline bool rc_box_is_inside(rc_box box, int width, int height)
{
    return box.x0 >= 0 && box.y0 >= 0 && box.x1 <= width && box.y1 <= height;
}
/* Holds nothing; the start of a union. */
#define RC_BOX_NONE ((rc_box){INFINITY, INFINITY, -INFINITY, -INFINITY})
static inline rc_box rc_box_union(rc_box a, rc_box b)
{
    return (rc_box){rc_min(a.x0, b.x0), rc_min(a.y0, b.y0), rc_max(a.x1, b.x1), rc_max(a.y1, b.y1)};
}
static inline rc_box rc_box_with_margin(rc_box box, double margin)
{
    return (rc_box){box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
}
/* Wider on every side by `fraction` of its longer side. */
rc_box rc_box_grown(rc_box box, double fraction);
/* Every pixel that the box touches. */
rc_rect rc_rect_covering(rc_box box);
/* Refuses a landmark that lies off a frame of this size. */
rc_status rc_landmarks_require_inside(const rc_landmarks *landmarks, int width, int height, rc_error *err);
/* The smallest box that holds every point. */
rc_box rc_polygon_bounds(const rc_polygon *polygon);
rc_box rc_landmarks_bounds(const rc_landmarks *landmarks);

/* NULL when there is none of that name. */
const rc_landmark *rc_landmarks_find(const rc_landmarks *landmarks, const char *name);
bool rc_polygon_contains(const rc_polygon *polygon, rc_vec2 point);
/* Whether each pixel centre of columns [x0, x1) of row y is inside the mask and outside every exclusion, into
 * inside[0 .. x1 - x0). */
void rc_regions_mask_row(bool *inside, const rc_regions *regions, int y, int x0, int x1);
