/* Hair combed back from the hairline into a bun. A sheet's columns are its locks. */
#include "render/head/anatomy.h"

enum { LOCKS = 56 };

/* The hairline's y, by degrees around the head from the front. */
static const rc_vec2 hairline[] = {{0, 83},    {20, 82.5}, {40, 77},  {52, 66},  {62, 42},
                                   {72, 19},   {80, 14},   {92, 23},  {104, 17}, {116, -8},
                                   {135, -36}, {160, -48}, {180, -50}};
static const rc_vec3 bun_centre = {0, 78, -112};

double rc_above_hairline(rc_vec3 point)
{
    return point.y - RC_SPLINE(hairline, rc_deg_from_rad(atan2(fabs(point.x), point.z)));
}

/* Noise that repeats once around the head, where `u` runs from 0 to 1. */
static double lock_noise(uint32_t seed, double u, double locks, double along)
{
    return rc_mix(rc_noise(seed, u * locks, along), rc_noise(seed, (u - 1) * locks, along),
                  rc_ease(0.95, 1, u));
}

static rc_vec3 toward(rc_vec3 point)
{
    return rc_vec3_unit(rc_vec3_sub(point, RC_SKULL_CENTRE));
}

void rc_hair_shape(rc_sheet *sheet, const rc_traits *traits)
{
    for (int column = 0; column < sheet->columns; column++) {
        const double u = (double)column / (sheet->columns - 1), azimuth = RC_PI * (1 - 2 * u);
        const double around_deg = rc_deg_from_rad(fabs(azimuth));
        const double sideburn = 18 * rc_bump((around_deg - 75) / 13, 0); /* only painted: locks would cross */
        const rc_vec3 level = {0, RC_SPLINE(hairline, around_deg) + sideburn, 0};
        const rc_vec3 root = toward(rc_skull_point(level, (rc_vec3){sin(azimuth), 0, cos(azimuth)}));
        for (int row = 0; row < sheet->rows; row++) {
            const double v = (double)row / (sheet->rows - 1), t = v * (0.25 + 0.73 * v);
            rc_vec3 direction = rc_vec3_add(rc_vec3_scale(root, 1 - t), rc_vec3_scale(toward(bun_centre), t));
            direction.x += 0.5 * t * (1 - t) * rc_bump(azimuth / 0.9, 0);        /* swept to one side */
            direction.y += 0.2 * t * (1 - t) * rc_ease(2.4, 1.2, fabs(azimuth)); /* up and over the ears */
            direction = rc_vec3_unit(direction);
            const rc_vec3 scalp = rc_skull_point(RC_SKULL_CENTRE, direction);
            const double risen = rc_max(rc_above_hairline(scalp), 0);
            const double body = risen * risen / (risen * risen + 230) * rc_ease(0, 0.15, v);
            const double wave = 1.6 * lock_noise(traits->noise + 9, u, LOCKS, 2 * v) +
                                1.5 * lock_noise(traits->noise + 10, u, 140, 2.5 * v);
            const double depth = traits->hair_volume * (10 + 6 * rc_ease(40, 105, scalp.y)) + wave;
            sheet->points[row * sheet->columns + column] =
                rc_vec3_add(scalp, rc_vec3_scale(direction, body * depth * (1 - 0.5 * t * t) - 0.4));
        }
    }
}

void rc_bun_shape(rc_sheet *sheet, const rc_traits *traits)
{
    const rc_vec3 axis = toward(bun_centre), across = {1, 0, 0}, up = rc_vec3_cross(across, axis);
    rc_vec3 *point = sheet->points;
    for (int row = 0; row < sheet->rows; row++) {
        const double v = (double)row / (sheet->rows - 1), latitude = RC_PI * (0.15 + 0.849 * v);
        for (int column = 0; column < sheet->columns; column++) {
            const double u = (double)column / (sheet->columns - 1), turn = 2.2 * v - 2 * RC_PI * u;
            const double radius = traits->hair_volume * (35 + 2.5 * lock_noise(traits->noise + 11, u, 14, v));
            const rc_vec3 ring = rc_vec3_add(rc_vec3_scale(across, sin(turn)), rc_vec3_scale(up, cos(turn)));
            const double along = -0.75 * radius * cos(latitude) - 9 * rc_ease(0.75, 1, v);
            *point++ = rc_vec3_add(bun_centre, rc_vec3_add(rc_vec3_scale(ring, radius * sin(latitude)),
                                                           rc_vec3_scale(axis, along)));
        }
    }
}

static rc_linear_rgb paint(const void *context, double u, double v)
{
    const rc_traits *traits = context;
    const double strands = rc_noise(traits->noise + 12, u * 520, v * 4);
    const double level = 1 + 0.5 * strands + 0.4 * lock_noise(traits->noise + 9, u, LOCKS, 2 * v) +
                         0.3 * rc_noise(traits->noise + 13, u * 150, v * 3);

    return rc_stain(traits->params.hair_colour, level, level, level, 0.85);
}

void rc_hair_paint(rc_texture *texture, const rc_traits *traits)
{
    rc_texture_paint(texture, paint, traits);
}
