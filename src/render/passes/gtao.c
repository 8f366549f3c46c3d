/* In each of a few planes through the eye and the point, the highest horizons on either side bound the arc
 * that is open, and the cosine-weighted light through that arc has a closed form. */
#include "render/passes/screen.h"

enum { SLICES = 2, STEPS = 8 };
static const double FIRST_STEP_PX = 1.5;

typedef struct {
    const rc_screen *screen;
    rc_vec2 pixel;
    rc_vec3 point_m, to_eye;
    double radius_m, radius_px;
    double shift; /* 0 to 1: where in each step this pixel samples */
} viewpoint;

/* The cosine between the eye and the highest thing within the radius, or `lowest`. */
static double horizon(const viewpoint *from, rc_vec2 along, double lowest)
{
    const rc_screen *screen = from->screen;
    double highest = lowest;
    for (int step = 0; step < STEPS; step++) {
        const double t = (step + from->shift) * (1.0 / STEPS),
                     reach_px = FIRST_STEP_PX + t * (0.3 + 0.7 * t) * from->radius_px;
        const double x = from->pixel.x + along.x * reach_px, y = from->pixel.y + along.y * reach_px;
        if (x < screen->used.x0 || y < screen->used.y0 || x >= screen->used.x1 || y >= screen->used.y1)
            break;
        const rc_vec3 seen = rc_screen_view(screen, (int)x, (int)y),
                      offset = rc_vec3_sub(seen, from->point_m);
        const double distance_sq = rc_vec3_dot(offset, offset),
                     cosine = rc_vec3_dot(offset, from->to_eye) / sqrt(distance_sq + 1e-18);
        highest = rc_max(highest, seen.z > 0 && distance_sq < from->radius_m * from->radius_m ? cosine : -1);
    }
    return highest;
}

/* Four times the light between the eye's direction and a horizon, for a normal at this sine and cosine toward
 * it. */
static double arc_light(double cos_horizon, double sin_normal, double cos_normal)
{
    cos_horizon = rc_clamp(cos_horizon, -1, 1);
    const double sin_horizon = sqrt(1 - cos_horizon * cos_horizon);
    return 2 * (cos_normal * sin_horizon * sin_horizon +
                sin_normal * (acosf((float)cos_horizon) - sin_horizon * cos_horizon));
}

static float openness_at(const rc_screen *screen, int x, int y, double radius_m, const rc_vec2 *directions)
{
    const rc_vec3 point_m = rc_screen_view(screen, x, y),
                  normal = rc_vec3_from_floats(screen->pixels[rc_screen_index(screen, x, y)].normal);
    const double pixel_m = point_m.z / screen->camera->focal_px;
    const int place = RC_PATTERN_PLACE(x, y);
    /* Samples land on pixel centres, off the slice, and smooth normals lean from their triangles. */
    const rc_vec3 lifted = rc_vec3_add(point_m, rc_vec3_scale(normal, 0.5 * pixel_m + 0.003 * radius_m));
    const viewpoint from = {screen,
                            {x + 0.5, y + 0.5},
                            lifted,
                            rc_vec3_scale(rc_vec3_unit(point_m), -1),
                            radius_m,
                            radius_m / pixel_m,
                            (place * 7 % RC_PATTERN_PLACES + 0.5) / RC_PATTERN_PLACES};
    const double facing = rc_max(rc_vec3_dot(normal, from.to_eye), 1e-3);
    double open = 0, all = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        const rc_vec2 along = directions[slice * RC_PATTERN_PLACES + place];
        const rc_vec3 flat = {along.x, -along.y, 0};
        const rc_vec3 across =
            rc_vec3_unit(rc_vec3_sub(flat, rc_vec3_scale(from.to_eye, rc_vec3_dot(flat, from.to_eye))));
        const double leaning = rc_vec3_dot(normal, across),
                     sine = leaning / sqrt(leaning * leaning + facing * facing);
        open += arc_light(horizon(&from, along, -sine), leaning, facing) +
                arc_light(horizon(&from, (rc_vec2){-along.x, -along.y}, sine), -leaning, facing);
        all += 4 * (facing + leaning * asinf((float)sine));
    }
    /* Over the unoccluded light of the same slices, so that an open surface is exactly open. */
    return (float)rc_clamp(open / all, 0, 1);
}

void rc_screen_gtao(const rc_image *openness, const rc_screen *screen, double radius_m)
{
    rc_vec2 directions[SLICES * RC_PATTERN_PLACES];
    for (int i = 0; i < SLICES * RC_PATTERN_PLACES; i++) {
        const double angle = RC_PI * (i + 0.5) / (SLICES * RC_PATTERN_PLACES);
        directions[i] = (rc_vec2){cos(angle), sin(angle)};
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int y = screen->used.y0; y < screen->used.y1; y++)
        for (int x = screen->used.x0; x < screen->used.x1; x++)
            if (screen->pixels[rc_screen_index(screen, x, y)].depth_m > 0)
                *rc_image_at(openness, x, y) = openness_at(screen, x, y, radius_m, directions);
}
