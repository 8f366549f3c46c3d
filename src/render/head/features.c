/* The face as a relief on the bare skull. */
#include "render/head/anatomy.h"

#define MOUTH_HALF_WIDTH 24.0
#define EYE_HALF_WIDTH 14.0

/* By y. */
static const rc_vec2 nose_height[] = {{-31, 0},    {-27, 1.2},    {-24.5, 4.5}, {-22, 13.5},
                                      {-18.5, 20}, {-13.5, 22.5}, {-8, 21},     {0, 14.6},
                                      {11, 7.5},   {21, 2.5},     {34, 0}};
static const rc_vec2 nose_half_width[] = {{-28, 6}, {-22, 7},  {-14, 10.5}, {-4, 10},
                                          {8, 8.8}, {20, 8.5}, {34, 11}};
/* By rc_lip_coordinate. */
static const rc_vec2 lip_height[] = {{-1.9, 0},   {-1.4, 0.3}, {-1, 2.2},   {-0.55, 3.6},
                                     {-0.2, 2.6}, {0, 0.7},    {0.25, 2.6}, {0.7, 3.9},
                                     {1, 3.7},    {1.6, 2.2},  {2.5, 0.8},  {3.6, 0}};
/* By x. */
static const rc_vec2 upper_lip[] = {{0, 5.9},  {2, 6.3},  {5, 7.2},
                                    {11, 5.9}, {18, 3.1}, {MOUTH_HALF_WIDTH, 0.3}};
static const rc_vec2 lower_lip[] = {{0, 9.3}, {7, 9}, {14, 7.1}, {20, 3.6}, {MOUTH_HALF_WIDTH, 0.3}};

double rc_mouth_line(double x)
{
    return RC_MOUTH_Y - 0.6 * rc_bump(x / 4, 0) + 0.9 * rc_ease(15, 26, x);
}

double rc_lip_coordinate(const rc_traits *traits, double x, double y)
{
    const double above = y - rc_mouth_line(x);
    return above / (traits->lip_fullness * (above > 0 ? RC_SPLINE(upper_lip, x) : RC_SPLINE(lower_lip, x)));
}

double rc_eyeball_depth(double x, double y)
{
    const double outward = x - RC_EYE_X;
    return 73.5 - rc_square(outward) / 44 - rc_square(y - RC_EYE_Y) / 36 - 0.17 * outward;
}

double rc_lid_distance(const rc_traits *traits, double x, double y)
{
    const double along = (x - RC_EYE_X) / EYE_HALF_WIDTH, arch = traits->eye_opening * (1 - along * along);
    const double corners = RC_EYE_Y - 0.7 + 1.3 * along;
    const double upper = corners + 4.9 * arch * (1 - 0.2 * along),
                 lower = corners - 3.9 * arch * (1 + 0.2 * along);
    return rc_max(y - upper, lower - y) / sqrt(1 + 0.45 * along * along);
}

static double nose(const rc_traits *traits, double x, double y)
{
    if (x > 40 || y < -32 || y > 34)
        return 0;
    x /= traits->nose_width;
    const double across = x / RC_SPLINE(nose_half_width, y);
    const double section = 0.76 * exp(-pow(across, 2.5)) + 0.24 * rc_bump(across / 1.8, 0);
    const double ridge = rc_max(traits->nose_height * RC_SPLINE(nose_height, y) * section, 0);
    const double wing = 10.5 * rc_ease(1.25, 0.2, hypot((x - 10.5) / 7.8, (y + 17) / (y > -17 ? 9.5 : 6.5)));
    const double nostril = 3 * rc_bump((x - 7.5) / 3.4, (y + 21.8) / 1.8);
    return cbrt(ridge * ridge * ridge + wing * wing * wing) - nostril -
           1.6 * rc_bump((x - 20) / 6, (y + 18) / 9);
}

static double mouth(const rc_traits *traits, double x, double y)
{
    const double lips = RC_SPLINE(lip_height, rc_lip_coordinate(traits, x, y)) * rc_ease(27, 4, x);
    const double muzzle = 4.6 * rc_bump(x / 24, (y + 42) / 17);
    const double philtrum = 0.55 * rc_bump(x / 3, (y + 34) / 5),
                 corner = 1.5 * rc_bump((x - 25) / 4, (y + 44.5) / 4);
    const double crease = 1 * rc_bump(x / 15, (y + 60) / 5);
    return lips * traits->lip_fullness + muzzle - philtrum - corner - crease;
}

static double bones(const rc_traits *traits, double x, double y)
{
    const double brow =
        2.2 * traits->brow_ridge * rc_bump((x - 28) / 22, (y - 35 + rc_square(x - 30) / 170) / 7);
    const double socket = 5.2 * rc_bump((x - 27) / 18, (y - 18) / 12);
    const double cheek = 4 * traits->cheekbones * rc_bump((x - 41) / 18, (y + 9) / 17);
    const double hollow = 1.5 * rc_bump((x - 48) / 13, (y + 42) / 15);
    const double chin = 4.2 * traits->chin * rc_bump(x / 19, (y + 82) / 13);
    return brow - socket + cheek - hollow + chin;
}

/* The lids lie on the eyeball, and dive behind it where they open. */
static double with_lids(const rc_traits *traits, double x, double y, double z)
{
    const double weight = rc_ease(1.55, 0.85, hypot((x - RC_EYE_X) / 16, (y - RC_EYE_Y) / 8.6));
    if (weight == 0)
        return z;
    const double outside = rc_lid_distance(traits, x, y);
    const double lid = rc_eyeball_depth(x, y) + 2 * tanh(outside * 0.55) + 0.1 * outside;
    return rc_mix(z, lid, weight);
}

static double throat(double x, double y)
{
    const double collarbone = 3.5 * rc_bump((x - 65) / 50, (y + 184 - 0.04 * x) / 8);
    const double tendon = 2.5 * rc_bump((x - 12 - 0.33 * (y + 172)) / 9, (y + 145) / 28);
    return collarbone + tendon - 3.5 * rc_bump(x / 10, (y + 172) / 12);
}

double rc_features_depth(const rc_traits *traits, rc_vec3 bare)
{
    const double x = bare.x, y = bare.y;
    const double z = bare.z + throat(x, y) * rc_ease(-40, -10, bare.z);
    if (bare.z < 25)
        return z;
    const double relief = bones(traits, x, y) + nose(traits, x, y) + mouth(traits, x, y);
    return with_lids(traits, x, y, z + relief * rc_ease(25, 55, bare.z));
}
