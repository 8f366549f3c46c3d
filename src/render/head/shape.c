/* The bare skull, neck and shoulders: two stacks of cross-sections, blended, and sampled by rays from inside.
 */
#include "render/head/anatomy.h"

/* Each by y. Squareness is 0 for an ellipse, and negative for a pointed front. */
static const rc_vec2 skull_width[] = {{-100, 46}, {-80, 54}, {-60, 57},  {-40, 60.5}, {-15, 66},
                                      {5, 67.5},  {25, 66},  {50, 66.5}, {120, 74}};
static const rc_vec2 skull_front[] = {{-105, 74}, {-82, 78},  {-62, 83}, {-45, 82.5}, {-22, 83.5},
                                      {0, 77.5},  {18, 82.5}, {36, 87},  {60, 85},    {120, 82}};
static const rc_vec2 skull_back[] = {{-100, 15}, {-65, 26}, {-40, 58}, {-15, 86},
                                     {15, 101},  {50, 105}, {120, 105}};
static const rc_vec2 skull_squareness[] = {{-100, -0.64}, {-80, -0.34}, {-45, 0.29}, {-20, 0.42},
                                           {5, 0.66},     {35, 0.4},    {70, 0.05},  {120, -0.43}};
static const rc_vec2 body_width[] = {{-340, 196}, {-260, 194}, {-220, 184}, {-195, 160},
                                     {-175, 112}, {-155, 68},  {-132, 50},  {-105, 47},
                                     {-70, 48},   {-20, 50},   {40, 20}};
static const rc_vec2 body_front[] = {{-340, 92}, {-270, 78}, {-220, 50}, {-185, 28}, {-155, 13},
                                     {-125, 15}, {-95, 24},  {-20, 25},  {40, 0}};
static const rc_vec2 body_back[] = {{-340, 116}, {-260, 122}, {-200, 114}, {-160, 98},
                                    {-120, 83},  {-80, 72},   {-20, 72},   {40, 50}};

/* By row: the height and the pitch, in degrees, of its rays. Rows crowd at the eyes, the nose and the lips.
 */
static const rc_vec2 ray_height[] = {
    {0, 44},   {16, 44},   {19, 42},   {25, 30},   {47, 8},     {55, -9},    {73, -28.5}, {79, -38},
    {98, -57}, {105, -62}, {116, -66}, {123, -76}, {129, -114}, {135, -155}, {144, -205}, {149, -335}};
static const rc_vec2 ray_pitch[] = {{0, 89.99}, {6, 48},  {13, 15},  {19, 0},    {22, 0},
                                    {95, 0},    {98, 0},  {105, -6}, {116, -19}, {123, -32},
                                    {129, -14}, {135, 0}, {138, 0}};
/* By column from the midline: degrees around the head. */
static const rc_vec2 ray_azimuth[] = {{0, 0}, {15, 14.5}, {30, 35}, {37, 58}, {44, 98}, {52, 180}};

static double smooth_min(double a, double b, double reach)
{
    const double overlap = rc_max(reach - fabs(a - b), 0) / reach;
    return rc_min(a, b) - overlap * overlap * reach / 4;
}

/* 1 on the outline. */
static double section_radius_squared(double across, double along, double squareness)
{
    const double a = across * across, b = along * along;
    return a + b - squareness * a * b / (a + b + 1e-9);
}

/* These give roughly the millimetres outside the surface. */
static double skull_distance(rc_vec3 p)
{
    const double along = p.z / (p.z > 0 ? RC_SPLINE(skull_front, p.y) : RC_SPLINE(skull_back, p.y));
    const double squareness = p.z > 0 ? RC_SPLINE(skull_squareness, p.y) : 0.1;
    const double dome = rc_max(p.y - 42, 0) / 83, sloping = 0.82;
    const double outline = section_radius_squared(p.x / RC_SPLINE(skull_width, p.y), along, squareness);
    const double wall = 65 * (sqrt(outline + dome * dome * rc_mix(dome, 1, sloping)) - 1);
    const double keel = -88.5 - 0.04 * (70 - p.z) + 1.08 * p.x * p.x / 100; /* the jaw's underside */
    return -smooth_min(-wall, -0.75 * (keel - p.y), 8);
}

static double body_distance(rc_vec3 p)
{
    const double front = RC_SPLINE(body_front, p.y), back = RC_SPLINE(body_back, p.y);
    const double half_depth = (front + back) / 2, along = (p.z + back) / half_depth - 1;
    const double squareness = 0.5 * rc_ease(-180, -260, p.y);
    return half_depth *
           (sqrt(section_radius_squared(p.x / RC_SPLINE(body_width, p.y), along, squareness)) - 1);
}

static double distance(rc_vec3 p)
{
    if (p.y > 30 || p.z > 50 + rc_max(-100 - p.y, 0) * 9)
        return skull_distance(p);
    return p.y < -125 ? body_distance(p) : smooth_min(skull_distance(p), body_distance(p), 7);
}

/* How far a ray runs inside. The search starts at `guess`, which a neighbouring ray gives closely. */
static double reach_of(rc_vec3 origin, rc_vec3 direction, double guess)
{
    double inner = 0, outer = INFINITY, reach = guess, slope = 1, before = NAN, at_before = NAN;
    for (int step = 0; step < 40; step++) { /* secants, kept within the bracket */
        const double outside = distance(rc_vec3_add(origin, rc_vec3_scale(direction, reach)));
        if (fabs(outside) < 0.004)
            break;
        *(outside < 0 ? &inner : &outer) = reach;
        if (step > 0)
            slope = rc_max((outside - at_before) / (reach - before), 0.1);
        before = reach;
        at_before = outside;
        reach -= rc_max(outside / slope, -25);
        if (reach <= inner || reach >= outer)
            reach = (inner + outer) / 2;
    }
    return reach;
}

rc_vec3 rc_skull_point(rc_vec3 origin, rc_vec3 direction)
{
    return rc_vec3_add(origin, rc_vec3_scale(direction, reach_of(origin, direction, 60)));
}

rc_vec3 rc_face_point(const rc_traits *traits, double x, double y)
{
    const rc_vec3 bare = rc_skull_point((rc_vec3){fabs(x), y, 10}, (rc_vec3){0, 0, 1});
    return (rc_vec3){x, y, rc_features_depth(traits, bare)};
}

void rc_skin_shape(rc_sheet *sheet, const rc_traits *traits)
{
    enum { MIDDLE = RC_SKIN_COLUMNS / 2 };
    rc_vec2 around[MIDDLE + 1];
    for (int column = 0; column <= MIDDLE; column++) {
        const double azimuth = rc_rad_from_deg(RC_SPLINE(ray_azimuth, column));
        around[column] = (rc_vec2){sin(azimuth), cos(azimuth)};
    }
    for (int row = 0; row < RC_SKIN_ROWS; row++) {
        const double height = RC_SPLINE(ray_height, row), pitch = rc_rad_from_deg(RC_SPLINE(ray_pitch, row));
        const rc_vec3 origin = {0, height, -25 * rc_ease(-70, -150, height)};
        const double spread = 1 + 1.3 * rc_ease(-135, -200, height); /* more rays for the shoulders' tips */
        const double rise = tan(pitch);
        rc_vec3 *midline = &sheet->points[row * RC_SKIN_COLUMNS + MIDDLE];
        double reach = 30;
        for (int column = 0; column <= MIDDLE; column++) {
            const rc_vec3 direction =
                rc_vec3_unit((rc_vec3){spread * around[column].x, rise, around[column].y});
            reach = reach_of(origin, direction, reach);
            rc_vec3 point = rc_vec3_add(origin, rc_vec3_scale(direction, reach));
            point.z = rc_features_depth(traits, point);
            midline[column] = point;
            midline[-column] = (rc_vec3){-point.x, point.y, point.z};
        }
    }
}
