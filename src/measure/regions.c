#include <rigcal/measure/regions.h>

#include <rigcal/base/text.h>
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

rc_box rc_polygon_bounds(const rc_polygon *polygon)
{
    rc_box bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < polygon->count; i++) {
        const rc_vec2 p = polygon->points[i];
        bounds = (rc_box){rc_min(bounds.x0, p.x), rc_min(bounds.y0, p.y), rc_max(bounds.x1, p.x),
                          rc_max(bounds.y1, p.y)};
    }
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

bool rc_regions_mask_contains(const rc_regions *regions, rc_vec2 point)
{
    for (size_t i = 0; i < regions->exclusion_count; i++) {
        const rc_box box = regions->exclusions[i];
        if (point.x >= box.x0 && point.x < box.x1 && point.y >= box.y0 && point.y < box.y1)
            return false;
    }
    return rc_polygon_contains(&regions->mask, point);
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

void rc_regions_drop_template_boxes_outside(rc_regions *regions, int width, int height)
{
    if (!regions->from_template)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < regions->box_count; i++)
        if (rc_box_is_inside(regions->boxes[i].box, width, height))
            regions->boxes[kept++] = regions->boxes[i];
    regions->box_count = kept;
}
