/* Hair that lies on the skull and then hangs: curtains that open at a parting, and a fringe. A sheet's
 * columns are its strands, and its texture frays its edges and its tips. */
#include "base/random.h"
#include "render/head/anatomy.h"

#define CROWN_ROWS 0.45 /* the share of a curtain's rows that lie above RC_SKULL_CENTRE */

/* How the hair hangs. Angles are degrees around the head from the front, positive to V's right. */
typedef struct {
    double parting, edges[2]; /* the edges, on her right and her left, are those at the height of the eyes */
    double drop, wave, flare; /* millimetres */
    uint32_t noise;
} hang;

static hang draw_hang(const rc_traits *traits)
{
    const rc_head_params *params = &traits->params;
    rc_random cut = {traits->noise}, random = {params->hair_seed ^ traits->noise};
    const double cover = fabs(params->hair_cover);
    const int heavy = params->hair_cover < 0;
    hang out;
    out.drop =
        params->hair == RC_HAIR_LONG ? rc_random_uniform(&cut, 130, 320) : rc_random_uniform(&cut, 20, 90);
    out.wave = rc_random_uniform(&cut, 1, 9);
    out.parting = (heavy ? 30 : -30) * cover * rc_random_uniform(&cut, 0, 1);
    out.edges[heavy] = rc_mix(58, 8, cover) + rc_random_uniform(&random, -3, 3);
    out.edges[!heavy] = rc_random_uniform(&cut, 44, 68) - 10 * cover + rc_random_uniform(&random, -3, 3);
    out.flare = rc_random_uniform(&random, -8, 16);
    out.noise = (uint32_t)rc_random_bits(&random);
    return out;
}

/* `lift` millimetres off the skull, at a latitude in degrees. */
static rc_vec3 over_skull(double around_deg, double latitude_deg, double lift)
{
    const double around = rc_rad_from_deg(around_deg), latitude = rc_rad_from_deg(latitude_deg);
    const rc_vec3 direction = {sin(around) * cos(latitude), sin(latitude), cos(around) * cos(latitude)};
    return rc_vec3_add(rc_skull_point(RC_SKULL_CENTRE, direction), rc_vec3_scale(direction, lift));
}

void rc_curtain_shape(rc_sheet *sheet, const rc_traits *traits, int layer)
{
    const hang hair = draw_hang(traits);
    const uint32_t noise = hair.noise + 4 * (uint32_t)layer;
    rc_vec3 *point = sheet->points;
    for (int row = 0; row < sheet->rows; row++) {
        const double v = (double)row / (sheet->rows - 1);
        const double latitude = 89.9 * rc_max(1 - v / CROWN_ROWS, 0);
        const double fallen = hair.drop * (1 - 0.12 * layer) * rc_max(v - CROWN_ROWS, 0) / (1 - CROWN_ROWS);
        const double descent = rc_clamp((42 - latitude + 0.6 * fallen) / 57, 0, 1);
        const double opened = sin(RC_PI / 2 * descent * sqrt(sqrt(descent))) * (1 - 0.1 * layer);
        const double clear = rc_ease(0, 110, fallen); /* below the eyes it falls clear of the mouth */
        const double right =
            rc_mix(hair.parting, rc_mix(hair.edges[0], rc_max(hair.edges[0], 48), clear), opened);
        const double left =
            rc_mix(hair.parting, -rc_mix(hair.edges[1], rc_max(hair.edges[1], 48), clear), opened);
        for (int column = 0; column < sheet->columns; column++, point++) {
            const double u = (double)column / (sheet->columns - 1),
                         loose = rc_ease(-40, 120, fallen - latitude);
            const double around =
                rc_mix(right, 360 + left, u) + loose * hair.wave * rc_noise(noise, 9 * u, 7 * v);
            const double side = fabs(sin(rc_rad_from_deg(around)));
            const double locks = 2.2 * rc_noise(noise + 1, 45 * u, 3 * v) +
                                 loose * hair.wave * rc_noise(noise + 2, 14 * u, 8 * v);
            const double body =
                traits->hair_volume * (6 + 11 * side * side * rc_ease(0, 0.12, rc_min(u, 1 - u))) + 4 * layer;
            *point = over_skull(around, latitude,
                                body + locks * rc_ease(0, 0.1, v) + hair.flare * rc_ease(60, 200, fallen));
            point->y -= fallen;
        }
    }
}

void rc_fringe_shape(rc_sheet *sheet, const rc_traits *traits)
{
    const hang hair = draw_hang(traits);
    rc_vec3 *point = sheet->points;
    for (int row = 0; row < sheet->rows; row++) {
        const double v = (double)row / (sheet->rows - 1);
        for (int column = 0; column < sheet->columns; column++, point++) {
            const double u = (double)column / (sheet->columns - 1);
            const double tip =
                rc_mix(22, -5, traits->params.fringe) + 4 * rc_noise(hair.noise + 8, 12 * u, 0);
            const double around = rc_mix(-62, 62, u) - hair.parting * v * v;
            *point =
                over_skull(around, rc_mix(80, tip, v), 7 + 1.5 * rc_noise(hair.noise + 9, 20 * u, 2 * v));
        }
    }
}

void rc_loose_hair_fray(rc_texture *texture, const rc_traits *traits)
{
    uint8_t *texel = texture->rgba;
    for (int y = 0; y < texture->height; y++) {
        for (int x = 0; x < texture->width; x++, texel += 4) {
            const double u = (x + 0.5) / texture->width, v = (y + 0.5) / texture->height;
            const double edge = rc_ease(0.045, 0, rc_min(u, 1 - u)) * rc_ease(0.2, 0.35, v);
            const double thinning = rc_max(0.7 * edge, rc_ease(0.72, 1, v));
            if (thinning == 0)
                continue;
            const double strand = 0.6 * rc_noise(traits->noise + 15, u * 480, v * 3) +
                                  0.4 * rc_noise(traits->noise + 16, u * 90, v * 2);
            texel[3] = strand > 1.8 * thinning - 1 ? 255 : 0;
        }
    }
}
