#include "measure/regions.h"

#include "base/text.h"
#include <string.h>

rc_region_kind rc_region_kind_of(const char *name)
{
    static const struct {
        const char *stem;
        rc_region_kind kind;
    } kinds[] = {{"hair_rim", RC_REGION_HAIR_RIM}, {"hair", RC_REGION_HAIR},
                 {"brow", RC_REGION_BROW},         {"lash", RC_REGION_LASH},
                 {"sclera", RC_REGION_SCLERA},     {"background", RC_REGION_BACKGROUND}};
    for (size_t i = 0; i < RC_COUNT(kinds); i++) {
        const size_t length = strlen(kinds[i].stem);
        if (rc_text_starts_with(name, kinds[i].stem) && (name[length] == '_' || name[length] == '\0'))
            return kinds[i].kind;
    }
    return RC_REGION_SKIN;
}

const rc_landmark *rc_landmarks_find(const rc_landmarks *landmarks, const char *name)
{
    for (size_t i = 0; i < landmarks->count; i++)
        if (strcmp(landmarks->items[i].name, name) == 0)
            return &landmarks->items[i];
    return NULL;
}

rc_status rc_landmarks_require_inside(const rc_landmarks *landmarks, int width, int height, rc_error *err)
{
    for (size_t i = 0; i < landmarks->count; i++) {
        const rc_landmark *landmark = &landmarks->items[i];
        if (!rc_box_is_inside(rc_box_around(landmark->at, 0, 0), width, height))
            return rc_fail(err, RC_ERR_DATA, "landmark \"%s\" (%g, %g) is off the %d x %d image",
                           landmark->name, landmark->at.x, landmark->at.y, width, height);
    }
    return RC_OK;
}

rc_box rc_landmarks_bounds(const rc_landmarks *landmarks)
{
    rc_box bounds = RC_BOX_NONE;
    for (size_t i = 0; i < landmarks->count; i++)
        bounds = rc_box_union(bounds, rc_box_around(landmarks->items[i].at, 0, 0));
    return bounds;
}

rc_box rc_box_grown(rc_box box, double fraction)
{
    return rc_box_with_margin(box, fraction * rc_max(box.x1 - box.x0, box.y1 - box.y0));
}

static int as_int(double whole)
{
    return (int)rc_clamp(whole, -1e9, 1e9);
}

rc_rect rc_rect_covering(rc_box box)
{
    return (rc_rect){as_int(floor(box.x0)), as_int(floor(box.y0)), as_int(ceil(box.x1)),
                     as_int(ceil(box.y1))};
}

rc_box rc_polygon_bounds(const rc_polygon *polygon)
{
    rc_box bounds = RC_BOX_NONE;
    for (size_t i = 0; i < polygon->count; i++)
        bounds = rc_box_union(bounds, rc_box_around(polygon->points[i], 0, 0));
    return bounds;
}

/* Where the edge that starts at point `i` crosses height y, if it does. */
static bool edge_crossing(double *x, const rc_polygon *polygon, size_t i, double y)
{
    const rc_vec2 a = polygon->points[i], b = polygon->points[i + 1 == polygon->count ? 0 : i + 1];
    if ((a.y > y) == (b.y > y))
        return false;
    *x = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    return true;
}

bool rc_polygon_contains(const rc_polygon *polygon, rc_vec2 point)
{
    bool inside = false;
    for (size_t i = 0; i < polygon->count; i++) {
        double x;
        if (edge_crossing(&x, polygon, i, point.y) && x <= point.x)
            inside = !inside;
    }
    return inside;
}

/* The first of columns [x0, x1] whose centre is at or past `x`, counted from x0. */
static size_t column_from(double x, int x0, int x1)
{
    return (size_t)(rc_clamp(ceil(x - 0.5), x0, x1) - x0);
}

void rc_regions_mask_row(bool *inside, const rc_regions *regions, int y, int x0, int x1)
{
    const size_t width = (size_t)(x1 - x0);
    const double centre = y + 0.5;
    memset(inside, 0, width);
    for (size_t i = 0; i < regions->mask.count; i++) {
        double x;
        if (!edge_crossing(&x, &regions->mask, i, centre))
            continue;
        const size_t column = column_from(x, x0, x1);
        if (column < width)
            inside[column] = !inside[column];
    }
    for (size_t column = 1; column < width; column++)
        inside[column] ^= inside[column - 1];
    for (size_t i = 0; i < regions->exclusion_count; i++) {
        const rc_box box = regions->exclusions[i];
        const size_t first = column_from(box.x0, x0, x1), end = column_from(box.x1, x0, x1);
        if (centre >= box.y0 && centre < box.y1 && first < end)
            memset(inside + first, 0, end - first);
    }
}
