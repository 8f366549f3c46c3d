/* A ray is a straight line in the picture, along which 1 / depth changes evenly (McGuire and Mara, 2014). */
#include "render/passes/reflect.h"
#include "scene/camera.h"

enum { STEPS = 64, REFINEMENTS = 6 };
static const double THICKNESS =
    0.04; /* of a surface, which the screen cannot show, as a share of its depth */

typedef struct {
    const rc_screen *screen;
    rc_vec2 start, run;
    double nearness, nearness_run;
} line;

static inline rc_vec2 pixel_at(const line *ray, double t)
{
    return (rc_vec2){ray->start.x + ray->run.x * t, ray->start.y + ray->run.y * t};
}

static inline const rc_screen_pixel *seen_at(const line *ray, double t)
{
    const rc_vec2 at = pixel_at(ray, t);
    const rc_rect used = ray->screen->used;
    return &ray->screen->pixels[rc_screen_index(ray->screen, rc_clamp_int((int)at.x, used.x0, used.x1 - 1),
                                                rc_clamp_int((int)at.y, used.y0, used.y1 - 1))];
}

/* The depth that the screen shows over the ray's: from 0 to 1 where the ray is behind a surface. */
static inline double depth_ratio(const line *ray, double t)
{
    return seen_at(ray, t)->depth_m * (ray->nearness + ray->nearness_run * t);
}

static inline bool is_behind(const line *ray, double t)
{
    const double ratio = depth_ratio(ray, t);
    return ratio > 0 && ratio < 1;
}

/* How far along `run` a coordinate stays between two limits. */
static double room_for(double start, double run, int low, int high)
{
    return run > 0 ? (high - start) / run : run < 0 ? (low - start) / run : 1;
}

bool rc_screen_march(rc_vec2 *pixel, const rc_screen *screen, rc_vec3 from_m, rc_vec3 direction, double shift)
{
    const rc_camera *camera = screen->camera;
    const double longest_m = rc_min(camera->far_m, 1e4);
    const double length_m =
        direction.z < 0 ? rc_min((camera->near_m - from_m.z) / direction.z, longest_m) : longest_m;
    const rc_vec3 to_m = rc_vec3_add(from_m, rc_vec3_scale(direction, length_m));
    const rc_vec2 start = rc_pixel_from_view(camera, from_m), end = rc_pixel_from_view(camera, to_m);
    const line ray = {
        screen, start, {end.x - start.x, end.y - start.y}, 1 / from_m.z, 1 / to_m.z - 1 / from_m.z};
    const double last = rc_min(1, rc_min(room_for(start.x, ray.run.x, screen->used.x0, screen->used.x1),
                                         room_for(start.y, ray.run.y, screen->used.y0, screen->used.y1)));
    const double first = 1.5 / rc_max(rc_max(fabs(ray.run.x), fabs(ray.run.y)), 1e-9);
    if (!(length_m > 0 && first < last))
        return false;
    double before = first;
    bool was_behind = false;
    for (int step = 0; step <= STEPS; step++) {
        const double share = rc_min((step + shift) * (1.0 / STEPS), 1),
                     t = first + (last - first) * share * (0.4 + 0.6 * share);
        const bool behind = is_behind(&ray, t);
        if (behind && !was_behind) {
            double in_front = before, inside = t;
            for (int i = 0; i < REFINEMENTS; i++) {
                const double middle = (in_front + inside) / 2;
                *(is_behind(&ray, middle) ? &inside : &in_front) = middle;
            }
            *pixel = pixel_at(&ray, inside);
            if (depth_ratio(&ray, inside) > 1 - THICKNESS &&
                rc_vec3_dot(rc_vec3_from_floats(seen_at(&ray, inside)->normal), direction) < 0.5)
                return true;
        }
        was_behind = behind;
        before = t;
    }
    return false;
}
