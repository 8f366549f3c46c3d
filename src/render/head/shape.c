/* The bare skull, neck and shoulders: two stacks of cross-sections, blended, and sampled by rays from inside.
 */
#include "render/head/anatomy.h"

/* Each by y. Squareness is 0 for an ellipse, and negative for a pointed front. */
static const rc_vec2 skull_width[] = {{-100, 47}, {-80, 52}, {-60, 58}, {-40, 63}, {-15, 68.5},
                                      {5, 70.5},  {25, 70},  {50, 72},  {120, 72}};
static const rc_vec2 skull_front[] = {{-105, 75}, {-82, 81}, {-62, 80}, {-45, 82.5}, {-22, 82.5},
                                      {0, 81},    {18, 81},  {36, 84},  {60, 83.5},  {120, 82}};
static const rc_vec2 skull_back[] = {{-100, 15}, {-65, 26}, {-40, 58}, {-15, 86},
                                     {15, 101},  {50, 105}, {120, 105}};
static const rc_vec2 skull_squareness[] = {{-100, -0.75}, {-80, -0.55}, {-45, -0.1}, {-20, 0.25},
                                           {5, 0.5},      {35, 0.5},    {70, 0.35},  {120, 0.2}};
static const rc_vec2 body_width[] = {{-340, 196}, {-260, 194}, {-220, 184}, {-195, 160},
                                     {-175, 112}, {-155, 68},  {-132, 49},  {-105, 44},
                                     {-70, 44},   {-20, 46},   {40, 20}};
static const rc_vec2 body_front[] = {{-340, 92}, {-270, 78}, {-220, 52}, {-185, 33}, {-155, 23},
                                     {-125, 25}, {-95, 31},  {-20, 25},  {40, 0}};
static const rc_vec2 body_back[] = {{-340, 112}, {-260, 116}, {-200, 108}, {-160, 92},
                                    {-120, 73},  {-80, 66},   {-20, 70},   {40, 50}};

/* By row: the height and the pitch, in degrees, of its rays. Rows crowd at the eyes, the nose and the lips.
 */
static const rc_vec2 ray_height[] = {
    {0, 44},   {16, 44},   {19, 42},   {25, 30},   {47, 8},     {55, -7},    {73, -26},   {79, -36},
    {98, -55}, {105, -62}, {116, -68}, {123, -82}, {129, -118}, {135, -155}, {144, -205}, {149, -335}};
static const rc_vec2 ray_pitch[] = {{0, 89.99}, {6, 48},  {13, 15},  {19, 0},    {22, 0},
                                    {95, 0},    {98, 0},  {105, -7}, {116, -24}, {123, -32},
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
    const double dome = rc_max(p.y - 42, 0) / 78;
    const double outline = section_radius_squared(p.x / RC_SPLINE(skull_width, p.y), along, squareness);
    const double wall = 65 * (sqrt(outline + dome * dome * (0.65 + 0.35 * dome)) - 1);
    const double keel = -98 - 0.04 * (70 - p.z) + 0.0118 * p.x * p.x; /* the jaw's underside */
    return -smooth_min(-wall, -0.75 * (keel - p.y), 11);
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
    if (p.y > 30 || p.y < -125)
        return p.y > 30 ? skull_distance(p) : body_distance(p);
    return smooth_min(skull_distance(p), body_distance(p), 7);
}

rc_vec3 rc_skull_point(rc_vec3 origin, rc_vec3 direction)
{
    const double stride = 20;
    double near = 0, far = stride, at_near = distance(origin), at_far;
    while ((at_far = distance(rc_vec3_add(origin, rc_vec3_scale(direction, far)))) < 0) {
        near = far;
        at_near = at_far;
        far += stride - at_far / 2;
    }
    rc_vec3 point = origin;
    for (int step = 0; step < 20; step++) { /* false position */
        const double reach = rc_mix(near, far, at_near / (at_near - at_far));
        point = rc_vec3_add(origin, rc_vec3_scale(direction, reach));
        const double outside = distance(point);
        if (fabs(outside) < 0.002)
            break;
        *(outside < 0 ? &near : &far) = reach;
        *(outside < 0 ? &at_near : &at_far) = outside;
    }
    return point;
}

rc_vec3 rc_face_point(const rc_traits *traits, double x, double y)
{
    const rc_vec3 bare = rc_skull_point((rc_vec3){fabs(x), y, 20}, (rc_vec3){0, 0, 1});
    return (rc_vec3){x, y, rc_features_depth(traits, bare)};
}

void rc_skin_shape(rc_sheet *sheet, const rc_traits *traits)
{
    const int middle = RC_SKIN_COLUMNS / 2;
    for (int row = 0; row < RC_SKIN_ROWS; row++) {
        const double height = RC_SPLINE(ray_height, row), pitch = rc_rad_from_deg(RC_SPLINE(ray_pitch, row));
        const rc_vec3 origin = {0, height, -25 * rc_ease(-70, -150, height)};
        const double spread = 1 + 1.3 * rc_ease(-135, -200, height); /* more rays for the shoulders' tips */
        rc_vec3 *midline = &sheet->points[row * RC_SKIN_COLUMNS + middle];
        for (int column = 0; column <= middle; column++) {
            const double azimuth = rc_rad_from_deg(RC_SPLINE(ray_azimuth, column));
            const rc_vec3 direction = {spread * sin(azimuth) * cos(pitch), sin(pitch),
                                       cos(azimuth) * cos(pitch)};
            rc_vec3 point = rc_skull_point(origin, rc_vec3_unit(direction));
            point.z = rc_features_depth(traits, point);
            midline[column] = point;
            midline[-column] = (rc_vec3){-point.x, point.y, point.z};
        }
    }
}
