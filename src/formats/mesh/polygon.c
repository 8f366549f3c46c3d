#include "formats/mesh/polygon.h"

#include <rigcal/geometry.h>
#include <string.h>

typedef struct {
    const struct aiVector3D *positions;
    uint32_t *corners;
    size_t count;
    rc_vec3 normal;
} polygon;

static rc_vec3 corner(const polygon *shape, size_t i)
{
    const struct aiVector3D at = shape->positions[shape->corners[i % shape->count]];
    return (rc_vec3){at.x, at.y, at.z};
}

static rc_vec3 twice_area(rc_vec3 a, rc_vec3 b, rc_vec3 c)
{
    return rc_vec3_cross(rc_vec3_sub(b, a), rc_vec3_sub(c, a));
}

/* Positive where the three turn the way that the polygon does. */
static double turn(const polygon *shape, rc_vec3 a, rc_vec3 b, rc_vec3 c)
{
    return rc_vec3_dot(twice_area(a, b, c), shape->normal);
}

static double turn_after(const polygon *shape, size_t i)
{
    return turn(shape, corner(shape, i), corner(shape, i + 1), corner(shape, i + 2));
}

/* Whether corners i to i + 2 make a triangle inside the polygon. No other corner may touch the cut. */
static bool is_ear(const polygon *shape, size_t i)
{
    const rc_vec3 a = corner(shape, i), b = corner(shape, i + 1), c = corner(shape, i + 2);
    if (turn(shape, a, b, c) < 0)
        return false;
    for (size_t other = i + 3; other < i + shape->count; other++) {
        const rc_vec3 p = corner(shape, other);
        if (turn(shape, a, b, p) > 0 && turn(shape, b, c, p) > 0 && turn(shape, c, a, p) >= 0)
            return false;
    }
    return true;
}

bool rc_polygon_cut(uint32_t (*triangles)[3], uint32_t *corners, size_t count,
                    const struct aiVector3D *positions)
{
    polygon shape = {positions, corners, count, {0, 0, 0}};
    bool is_concave = false;
    for (size_t i = 1; count > 3 && i + 1 < count; i++)
        shape.normal = rc_vec3_add(shape.normal,
                                   twice_area(corner(&shape, 0), corner(&shape, i), corner(&shape, i + 1)));
    for (size_t i = 0; count > 3 && i < count; i++)
        is_concave |= turn_after(&shape, i) < 0;
    if (is_concave && count > RC_MAX_CONCAVE_CORNERS)
        return false;
    /* One that crosses itself runs out of ears, and what is left of it is cut as a fan, as a convex one is.
     */
    for (size_t i = 0, misses = 0; is_concave && shape.count > 3 && misses < shape.count;
         i = (i + 1) % shape.count) {
        misses++;
        if (!is_ear(&shape, i))
            continue;
        const size_t tip = (i + 1) % shape.count;
        memcpy(*triangles++, (const uint32_t[]){corners[i], corners[tip], corners[(i + 2) % shape.count]},
               sizeof *triangles);
        memmove(corners + tip, corners + tip + 1, (--shape.count - tip) * sizeof *corners);
        misses = 0;
    }
    for (size_t i = 1; i + 1 < shape.count; i++)
        memcpy(*triangles++, (const uint32_t[]){corners[0], corners[i], corners[i + 1]}, sizeof *triangles);
    return true;
}
