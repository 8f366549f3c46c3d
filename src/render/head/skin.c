/* The skin's texture, painted by where each texel lies on the head. Below, x is the distance from the
 * midline. */
#include "render/head/anatomy.h"

typedef struct {
    const rc_sheet *sheet;
    const rc_traits *traits;
} canvas;

/* By x. */
static const rc_vec2 brow_line[] = {{10, -1}, {20, 1.4}, {32, 3.6}, {41, 4}, {48, 1.8}, {55, -2.2}};
static const rc_vec2 brow_half_width[] = {{10, 2.8}, {18, 3.2}, {36, 2.7}, {46, 1.8}, {55, 0.6}};

static rc_vec3 between(rc_vec3 a, rc_vec3 b, double t)
{
    return rc_vec3_add(a, rc_vec3_scale(rc_vec3_sub(b, a), t));
}

static rc_vec3 point_at(const rc_sheet *sheet, double u, double v)
{
    const double column = u * (sheet->columns - 1), row = v * (sheet->rows - 1);
    const rc_vec3 *above = &sheet->points[(int)row * sheet->columns + (int)column];
    const rc_vec3 *below = above + sheet->columns;
    const double across = column - (int)column;
    return between(between(above[0], above[1], across), between(below[0], below[1], across), row - (int)row);
}

static rc_linear_rgb complexion(const rc_traits *traits, rc_vec3 p)
{
    const double around = p.x * (1 + rc_max(70 - p.z, 0) / 110); /* does not smear on the cheeks' sides */
    const double blotch = rc_noise(traits->noise, around / 11, p.y / 11);
    const double mottle = rc_noise(traits->noise + 1, (around + p.y / 2) / 3.2, (p.y - around / 2) / 3.2);
    const double pores = rc_noise(traits->noise + 2, around / 0.8, p.y / 0.8);
    const double level = 1 + 0.04 * mottle + 0.045 * pores;
    rc_linear_rgb colour = rc_stain(traits->skin, 1.01, 0.965, 0.965, blotch);
    colour = rc_stain(colour, level, level, level, 1);

    const double sun = rc_bump(p.x / 48, (p.y + 2) / 26);
    const double spot = rc_noise(traits->noise + 3, (around - 0.6 * p.y) / 1.7, (p.y + 0.6 * around) / 1.7);
    const double freckles = traits->params.freckles, rarity = 1 - freckles * (0.35 + 0.55 * sun);
    return rc_stain(colour, 0.68, 0.55, 0.45, rc_ease(rarity, rarity + 0.35, spot));
}

static rc_linear_rgb with_flush(rc_linear_rgb colour, const rc_traits *traits, double x, double y)
{
    const double flush = (1 + traits->params.makeup) * rc_bump((x - 42) / 19, (y + 14) / 17) +
                         0.8 * rc_bump(x / 14, (y - RC_NOSE_Y) / 10) + 0.4 * rc_bump(x / 16, (y + 76) / 11);
    colour = rc_stain(colour, 1.04, 0.9, 0.9, flush);
    const double across = x / traits->nose_width - 7.8, up = y - RC_NOSE_Y + 8.3 - 0.1 * across;
    return rc_stain(colour, 0.2, 0.12, 0.12,
                    rc_ease(1.25, 0.6, sqrt(rc_square(across / 4) + rc_square(up / 1.7))));
}

static rc_linear_rgb with_stubble(rc_linear_rgb colour, const rc_traits *traits, rc_vec3 p)
{
    const double top = -28 - 12 * rc_bump((fabs(p.x) - 36) / 12, 0) + 25 * rc_ease(50, 66, fabs(p.x));
    const double beard = rc_ease(top + 4, top - 6, p.y) * rc_ease(-112, -95, p.y) * rc_ease(-5, 15, p.z);
    const double hairs = rc_noise(traits->noise + 17, fabs(p.x) - p.z, p.y * 0.8);
    return rc_blend(colour, traits->brow, traits->params.stubble * beard * (0.75 + 0.25 * hairs));
}

static rc_linear_rgb with_eye(rc_linear_rgb colour, const rc_traits *traits, double signed_x, double y)
{
    const double x = fabs(signed_x), outside = rc_lid_distance(traits, x, y);
    const double upper = rc_ease(-1.5, 1.5, y - RC_EYE_Y + 0.7 - (x - RC_EYE_X) / 11);
    colour = rc_stain(colour, 0.8, 0.74, 0.79, rc_ease(11, 1, outside) * (0.55 + 0.45 * upper));
    const double makeup = traits->params.makeup;
    const double shadow =
        rc_ease(rc_mix(4, 9 + 4 * traits->params.blink, upper), 0, outside) * rc_ease(12, 30, x);
    colour = rc_blend(colour, traits->eye_shadow, 0.9 * makeup * shadow);
    colour = rc_stain(colour, 0.66, 0.6, 0.6, upper * rc_bump((outside - 4) / 0.7, (x - RC_EYE_X) / 15));
    colour = rc_stain(colour, 1.1, 0.75, 0.78, rc_ease(1.3, 0.3, outside));
    const double lashes = rc_mix(0.9, 1.9, upper) * (1 + 0.7 * makeup) * rc_ease(13, 27, x) + 0.1;
    const double ragged = 0.3 * rc_noise(traits->noise + 4, signed_x * 1.6, 0);
    colour = rc_stain(colour, 0.07, 0.08, 0.09,
                      rc_ease(lashes + 0.4, lashes - 0.5, outside + ragged) *
                          rc_mix(0.55, 1, rc_max(upper, rc_max(makeup, traits->params.blink))));

    const double above = y - 32 * traits->brow_height - traits->brow_arch * RC_SPLINE(brow_line, x),
                 half = traits->brow_thickness * RC_SPLINE(brow_half_width, x);
    const double slant = rc_mix(0.5, 2.4, rc_ease(10, 30, x));
    const double hairs =
        rc_noise(traits->noise + 5 + (signed_x > 0), (x - slant * above) * 1.5, above * 0.45);
    const double brow =
        rc_ease(half + 1, half - 1.2, fabs(above) + 0.6 * hairs) * rc_ease(8, 16, x) * rc_ease(57, 50, x);
    return rc_blend(colour, traits->brow, brow * (0.88 - 0.12 * hairs));
}

static rc_linear_rgb with_lips(rc_linear_rgb colour, const rc_traits *traits, double signed_x, double y)
{
    const double x = fabs(signed_x), lip = rc_lip_coordinate(traits, x, y);
    const double along = x / traits->mouth_width,
                 red = rc_ease(1.12, 0.86, fabs(lip)) * rc_ease(25, 22, along);
    const double level = (lip > 0 ? 0.88 : 1) + 0.08 * rc_noise(traits->noise + 7, signed_x * 1.1, y / 5);
    colour = rc_stain(colour, 0.92 * level, 0.56 * level, 0.64 * level, red);
    colour = rc_blend(colour, traits->lipstick, red * rc_ease(0.2, 0.8, traits->params.makeup));
    const double above = y - rc_mouth_line(traits, x);
    const double parted = 2.5 * rc_ease(0.5, 1, traits->params.smile) * rc_ease(24, 8, along);
    colour =
        rc_stain(colour, 0.22, 0.16, 0.16, rc_bump(above / (0.65 + parted), 0) * rc_ease(26.5, 23, along));
    return fabs(above) < parted ? (rc_linear_rgb){0.36, 0.33, 0.27} : colour; /* teeth */
}

/* A top with a round neck. */
static rc_linear_rgb with_clothes(rc_linear_rgb colour, const rc_traits *traits, rc_vec3 p)
{
    const double neckline = -166 - 28 * rc_ease(-45, 35, p.z) * rc_max(1 - rc_square(p.x / 100), 0);
    const double hem = rc_ease(neckline - 9, neckline - 6, p.y);
    return rc_blend(colour, rc_stain(traits->cloth, 0.6, 0.6, 0.6, hem),
                    rc_ease(neckline + 1.6, neckline - 1.6, p.y));
}

static rc_linear_rgb paint(const void *context, double u, double v)
{
    const canvas *on = context;
    const rc_traits *traits = on->traits;
    const rc_vec3 p = point_at(on->sheet, u, v);
    const double x = fabs(p.x);

    rc_linear_rgb colour = complexion(traits, p);
    if (p.y < -160)
        return traits->params.bare_shoulders ? colour : with_clothes(colour, traits, p);
    if (traits->params.stubble > 0)
        colour = with_stubble(colour, traits, p);
    if (p.z > 40) {
        colour = with_flush(colour, traits, x, p.y);
        if (p.y > 0 && p.y < 50 && x < 58)
            colour = with_eye(colour, traits, p.x, p.y);
        if (p.y > -65 && p.y < -32 && x < 35)
            colour = with_lips(colour, traits, p.x, p.y);
    }
    if (traits->params.hair == RC_HAIR_NONE || (p.z > 40 && p.y < 45))
        return colour;
    const double wisps = rc_noise(traits->noise + 14, 110 * atan2(p.x, p.y - 0.4 * p.z), p.y / 14);
    return rc_blend(colour, traits->params.hair_colour, rc_ease(-4, 4.5, rc_above_hairline(p) + 2 * wisps));
}

void rc_skin_paint(rc_texture *texture, const rc_sheet *skin, const rc_traits *traits)
{
    rc_texture_paint(texture, paint, &(canvas){skin, traits});
}
