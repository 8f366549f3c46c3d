/* Eyes, ears and piercings. */
#include "render/head/anatomy.h"

#define EYE_SHEET_WIDTH 32.0
#define EYE_SHEET_HEIGHT 16.0

/* From the bowl (0) over the inner ridge and the rim (0.7) to the root behind (1): the fraction of the
 * outline, and millimetres out of the ear's plane. */
static const rc_vec2 ear_reach[] = {{0, 0.001}, {0.15, 0.33}, {0.3, 0.55}, {0.45, 0.76}, {0.57, 0.85},
                                    {0.7, 1},   {0.8, 0.97},  {0.9, 0.7},  {1, 0.55}};
static const rc_vec2 ear_relief[] = {{0, -5},    {0.15, -4}, {0.3, 2},  {0.45, -0.6}, {0.57, 3.4},
                                     {0.7, 2.2}, {0.8, -2},  {0.9, -7}, {1, -22}};

void rc_eye_shape(rc_sheet *sheet, double side)
{
    rc_vec3 *point = sheet->points;
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->columns; column++) {
            const double x =
                side * RC_EYE_X + EYE_SHEET_WIDTH * ((double)column / (sheet->columns - 1) - 0.5);
            const double y = RC_EYE_Y + EYE_SHEET_HEIGHT * (0.5 - (double)row / (sheet->rows - 1));
            *point++ = (rc_vec3){x, y, rc_eyeball_depth(fabs(x), y)};
        }
    }
}

static rc_linear_rgb paint_eye(const void *context, double u, double v)
{
    const rc_traits *traits = context;
    const double x = EYE_SHEET_WIDTH * (u - 0.5) - traits->gaze, y = EYE_SHEET_HEIGHT * (0.5 - v) - 0.4,
                 radius = hypot(x, y);

    const double sclera = 0.24 + 0.4 * traits->skin.r;
    const rc_linear_rgb white = rc_stain((rc_linear_rgb){sclera, 0.91 * sclera, 0.85 * sclera}, 0.75, 0.5,
                                         0.5, rc_ease(8, 15, fabs(x)));
    const double fibres = 1 + 0.35 * rc_noise(traits->noise + 8, atan2(y, x) * 9, radius / 2);
    rc_linear_rgb iris = rc_stain(traits->iris, fibres, fibres, fibres, 1);
    iris = rc_stain(iris, 0.25, 0.25, 0.25, rc_ease(4.4, 5.7, radius));
    iris = rc_stain(iris, 0.03, 0.03, 0.03, rc_ease(2.4, 1.9, radius));
    const double under_lashes = rc_ease(0.5, 4.5, y + x * x / 45);
    return rc_stain(rc_blend(white, iris, rc_ease(6.1, 5.6, radius)), 0.45, 0.42, 0.42, under_lashes);
}

void rc_eye_paint(rc_texture *texture, const rc_traits *traits)
{
    rc_texture_paint(texture, paint_eye, traits);
}

/* `angle` runs from the top of the ear toward its back. */
static rc_vec3 ear_point(double ring, double angle)
{
    const double up = cos(angle), back = sin(angle), reach = RC_SPLINE(ear_reach, ring);
    const double lobe = rc_ease(-0.6, -0.95, up) * rc_ease(0.25, 0.4, ring) * rc_ease(0.75, 0.6, ring);
    const double sunk = 5 * rc_ease(-0.2, -0.9, back) * rc_ease(0.3, 0.7, ring); /* into the cheek */
    const double out = rc_mix(RC_SPLINE(ear_relief, ring), 2.2, lobe) - sunk;
    const double height = reach * up * (up > 0 ? 28 : 24);
    const double behind = reach * back * (back > 0 ? 18 : 11) * (1 + 0.25 * up) + 0.2 * height;
    return (rc_vec3){71.5 + out + 0.36 * behind + 0.08 * height, height - 5, -6 - behind + 0.35 * out};
}

void rc_ear_shape(rc_sheet *sheet, double side)
{
    rc_vec3 *point = sheet->points;
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->columns; column++, point++) {
            *point =
                ear_point((double)row / (sheet->rows - 1), -side * 2 * RC_PI * column / (sheet->columns - 1));
            point->x *= side;
        }
    }
}

static rc_linear_rgb paint_ear(const void *context, double u, double v)
{
    const rc_traits *traits = context;

    const double hollow =
        rc_ease(0.22, 0, v) + 0.35 * rc_bump((v - 0.45) / 0.06, 0) * rc_ease(0.05, 0.2, fabs(u - 0.5));
    return rc_stain(rc_stain(traits->skin, 1, 0.9, 0.9, 1), 0.55, 0.42, 0.42, hollow);
}

void rc_ear_paint(rc_texture *texture, const rc_traits *traits)
{
    rc_texture_paint(texture, paint_ear, traits);
}

void rc_stud_shape(rc_sheet *sheet, const rc_traits *traits, int index)
{
    /* Under the lip, over it, on the nose's wing and at the brow's end. */
    static const rc_vec2 places[] = {
        {0, RC_MOUTH_Y - 14}, {17, RC_MOUTH_Y - 10}, {18, RC_MOUTH_Y + 10}, {13, RC_NOSE_Y}, {46, 39}};
    const rc_vec2 place = places[((traits->noise >> 4) + 2 * (uint32_t)index) % RC_COUNT(places)];
    const rc_vec3 centre = rc_face_point(traits, (traits->noise >> index) & 1 ? place.x : -place.x, place.y);
    rc_vec3 *point = sheet->points;
    for (int row = 0; row < sheet->rows; row++) {
        const double down = RC_PI * (row + 0.1) / (sheet->rows - 0.8);
        for (int column = 0; column < sheet->columns; column++) {
            const double around = 2 * RC_PI * column / (sheet->columns - 1);
            const rc_vec3 out = {sin(down) * sin(around), cos(down), sin(down) * cos(around) + 0.5};
            *point++ = rc_vec3_add(centre, rc_vec3_scale(out, 2));
        }
    }
}
