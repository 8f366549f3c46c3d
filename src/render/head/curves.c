/* The modelling tools: curves, noise and a brush. */
#include "render/head/anatomy.h"

static double slope_at(const rc_vec2 *knots, size_t count, size_t i)
{
    const rc_vec2 before = knots[i > 0 ? i - 1 : i], after = knots[i + 1 < count ? i + 1 : i];
    return (after.y - before.y) / (after.x - before.x);
}

double rc_spline_at(const rc_vec2 *knots, size_t count, double x)
{
    if (x <= knots[0].x || x >= knots[count - 1].x)
        return knots[x <= knots[0].x ? 0 : count - 1].y;
    size_t i = 0;
    while (i + 2 < count && x > knots[i + 1].x)
        i++;
    const double span = knots[i + 1].x - knots[i].x, t = (x - knots[i].x) / span;
    const double bend = slope_at(knots, count, i) * (1 - t) - slope_at(knots, count, i + 1) * t;
    return rc_mix(knots[i].y, knots[i + 1].y, t * t * (3 - 2 * t)) + span * t * (1 - t) * bend;
}

static double lattice(uint32_t seed, uint32_t x, uint32_t y)
{
    uint32_t bits = seed + x * 0x9e3779b1U + y * 0x85ebca77U;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 13)) * 0x297a2d39U;
    return bits * 0x1p-31 - 1;
}

double rc_noise(uint32_t seed, double x, double y)
{
    const double shift = 65536; /* makes truncation round down */
    const uint32_t column = (uint32_t)(x + shift), row = (uint32_t)(y + shift);
    const double across = rc_ease(0, 1, x + shift - column), down = rc_ease(0, 1, y + shift - row);
    return rc_mix(rc_mix(lattice(seed, column, row), lattice(seed, column + 1, row), across),
                  rc_mix(lattice(seed, column, row + 1), lattice(seed, column + 1, row + 1), across), down);
}

void rc_texture_paint(rc_texture *texture, rc_painter *painter, const void *context)
{
    enum { STEPS = 1023 };
    uint8_t codes[STEPS + 1]; /* by the square root of the albedo, which is nearly even in sRGB */
    for (int i = 0; i <= STEPS; i++)
        codes[i] = (uint8_t)lround(255 * rc_srgb_encode(rc_square((double)i / STEPS)));
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < texture->height; y++) {
        uint8_t *texel = texture->rgba + (size_t)y * (size_t)texture->width * 4;
        for (int x = 0; x < texture->width; x++, texel += 4) {

            const rc_linear_rgb colour =
                painter(context, (x + 0.5) / texture->width, (y + 0.5) / texture->height);
            texel[0] = codes[(int)(STEPS * sqrt(rc_clamp(colour.r, 0, 1)))];
            texel[1] = codes[(int)(STEPS * sqrt(rc_clamp(colour.g, 0, 1)))];
            texel[2] = codes[(int)(STEPS * sqrt(rc_clamp(colour.b, 0, 1)))];
            texel[3] = 255;
        }
    }
}
