/* Small geometry. In 3D: metres, Y up, V faces -Z, V's right is +X. In 2D: pixels from the top left. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define RC_PI 3.14159265358979323846
#define RC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    double x, y;
} rc_vec2;
typedef struct {
    double x, y, z;
} rc_vec3;

/* Whole pixels: columns [x0, x1) of rows [y0, y1). */
typedef struct {
    int x0, y0, x1, y1;
} rc_rect;

/* [x0, x1) x [y0, y1), not rounded. */
typedef struct {
    double x0, y0, x1, y1;
} rc_box;

static inline double rc_rad_from_deg(double degrees)
{
    return degrees * (RC_PI / 180);
}
static inline double rc_deg_from_rad(double radians)
{
    return radians * (180 / RC_PI);
}
static inline double rc_min(double a, double b)
{
    return a < b ? a : b;
}
static inline double rc_max(double a, double b)
{
    return a > b ? a : b;
}
/* NaN gives `low`. */
static inline double rc_clamp(double x, double low, double high)
{
    return rc_min(rc_max(x, low), high);
}
static inline int rc_min_int(int a, int b)
{
    return a < b ? a : b;
}
static inline int rc_max_int(int a, int b)
{
    return a > b ? a : b;
}
static inline int rc_clamp_int(int x, int low, int high)
{
    return rc_min_int(rc_max_int(x, low), high);
}

static inline rc_vec3 rc_vec3_add(rc_vec3 a, rc_vec3 b)
{
    return (rc_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline rc_vec3 rc_vec3_sub(rc_vec3 a, rc_vec3 b)
{
    return (rc_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline rc_vec3 rc_vec3_scale(rc_vec3 a, double s)
{
    return (rc_vec3){a.x * s, a.y * s, a.z * s};
}
static inline double rc_vec3_dot(rc_vec3 a, rc_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline rc_vec3 rc_vec3_cross(rc_vec3 a, rc_vec3 b)
{
    return (rc_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double rc_vec3_length(rc_vec3 a)
{
    return sqrt(rc_vec3_dot(a, a));
}
/* The zero vector stays zero. */
static inline rc_vec3 rc_vec3_unit(rc_vec3 a)
{
    const double length = rc_vec3_length(a);
    return length > 0 ? rc_vec3_scale(a, 1 / length) : a;
}
/* Turns about Y through the origin. Positive moves a point in front of V toward her left. */
static inline rc_vec3 rc_vec3_yaw(rc_vec3 a, double yaw_rad)
{
    const double c = cos(yaw_rad), s = sin(yaw_rad);
    return (rc_vec3){a.x * c + a.z * s, a.y, -a.x * s + a.z * c};
}

/* The x with rows[i] . x = right[i], by Cramer's rule, for rows that are far from lying in a plane. */
static inline rc_vec3 rc_vec3_solve(const rc_vec3 rows[3], rc_vec3 right)
{
    const rc_vec3 a = rc_vec3_cross(rows[1], rows[2]), b = rc_vec3_cross(rows[2], rows[0]),
                  c = rc_vec3_cross(rows[0], rows[1]);
    const rc_vec3 sum = rc_vec3_add(rc_vec3_scale(a, right.x),
                                    rc_vec3_add(rc_vec3_scale(b, right.y), rc_vec3_scale(c, right.z)));
    return rc_vec3_scale(sum, 1 / rc_vec3_dot(rows[0], a));
}

static inline int rc_rect_width(rc_rect r)
{
    return r.x1 - r.x0;
}
static inline int rc_rect_height(rc_rect r)
{
    return r.y1 - r.y0;
}
static inline bool rc_rect_is_empty(rc_rect r)
{
    return r.x1 <= r.x0 || r.y1 <= r.y0;
}
static inline rc_rect rc_rect_overlap(rc_rect a, rc_rect b)
{
    return (rc_rect){rc_max_int(a.x0, b.x0), rc_max_int(a.y0, b.y0), rc_min_int(a.x1, b.x1),
                     rc_min_int(a.y1, b.y1)};
}
