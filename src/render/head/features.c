/* The face as a relief on the bare skull. */
#include "render/head/anatomy.h"

#define MOUTH_HALF_WIDTH 24.0
#define EYE_HALF_WIDTH 14.0

/* By height above the nose's tip. */
static const rc_vec2 nose_height[] = {{-18, 0}, {-14, 1.47}, {-11.5, 4.7}, {-9, 11.1}, {-5.5, 17.2}, {-1, 21},
                                      {5, 22},  {13, 18.2},  {24, 10.5},   {36, 2.2},  {50, 0}};
static const rc_vec2 nose_half_width[] = {{-15, 5.8}, {-9, 6.7}, {-1, 12.7}, {9, 12},
                                          {22, 10.4}, {35, 6.9}, {50, 11.2}};
/* By rc_lip_coordinate. */
static const rc_vec2 lip_height[] = {{-1.9, 0},   {-1.4, 0.91}, {-1, 4.4},   {-0.55, 4.4},
                                     {-0.2, 3.6}, {0, 1.2},     {0.25, 3.6}, {0.7, 4.3},
                                     {1, 5.7},    {1.6, 4.6},   {2.5, 2},    {3.6, 0}};
/* By x. */
static const rc_vec2 upper_lip[] = {{0, 6.4},  {2, 6.8},  {5, 7.7},
                                    {11, 6.4}, {18, 3.4}, {MOUTH_HALF_WIDTH, 0.3}};
static const rc_vec2 lower_lip[] = {{0, 9.6}, {7, 9.3}, {14, 7.3}, {20, 3.7}, {MOUTH_HALF_WIDTH, 0.3}};

double rc_mouth_line(const rc_traits *traits, double x)
{
    return RC_MOUTH_Y - 0.6 * rc_bump(x / 4, 0) + traits->mouth_corners * rc_ease(4, 30, x);
}

double rc_lip_coordinate(const rc_traits *traits, double x, double y)
{
    const double above = y - rc_mouth_line(traits, x), along = x / traits->mouth_width;
    return above /
           (traits->lip_fullness * (above > 0 ? RC_SPLINE(upper_lip, along) : RC_SPLINE(lower_lip, along)));
}

double rc_eyeball_depth(double x, double y)
{
    const double outward = x - RC_EYE_X;
    return 73.5 - rc_square(outward) / 36 - rc_square(y - RC_EYE_Y) / 36 - 0.17 * outward;
}

double rc_lid_distance(const rc_traits *traits, double x, double y)
{
    const double along = (x - RC_EYE_X) / EYE_HALF_WIDTH, arch = 1 - along * along;
    const double corners = RC_EYE_Y - 0.7 + 1.3 * traits->eye_slant * along;
    const double lower = corners - 3.7 * traits->eye_opening * arch * (1 + 0.2 * along);
    const double open = corners + 4.6 * traits->eye_opening * arch * (1 - 0.2 * along);
    const double upper = rc_mix(open, rc_min(open, lower - 0.8), traits->params.blink);
    return rc_max(y - upper, lower - y) / sqrt(1 + 0.45 * along * along);
}

static double nose(const rc_traits *traits, double x, double y)
{
    y -= RC_NOSE_Y;
    if (x > 45 || y < -20 || y > 50)
        return 0;
    x /= traits->nose_width;
    const double across = x / RC_SPLINE(nose_half_width, y);
    const double section = exp(-across * across * sqrt(across));
    const double height = traits->nose_height * rc_mix(1, traits->nose_bridge, rc_ease(0, 30, y));
    const double ridge = rc_max(height * RC_SPLINE(nose_height, y) * section, 0);
    const double up = y + 2.1;
    const double wing = 10.6 * rc_ease(1.25, 0.2, hypot((x - 10.7) / 7.2, up / (up > 0 ? 9.3 : 6.9)));
    const double nostril = 3 * rc_bump((x - 7.5) / 3.4, (y + 8.3) / 1.8);
    return cbrt(ridge * ridge * ridge + wing * wing * wing) - nostril -
           2.1 * rc_bump((x - 20) / 6, (y + 5) / 9);
}

static double mouth(const rc_traits *traits, double x, double y)
{
    const double along = x / traits->mouth_width, up = y - RC_MOUTH_Y;
    const double lips = RC_SPLINE(lip_height, rc_lip_coordinate(traits, x, y)) * rc_ease(27, 4, along);
    const double muzzle = 5.8 * traits->muzzle * rc_bump(x / 24.5, (up - 3.9) / 19.3);
    const double philtrum = 0.55 * rc_bump(x / 3, (up - 11) / 5);
    const double corner =
        (1.4 + 2 * traits->params.smile) * rc_bump((along - 25) / 4.6, (y - rc_mouth_line(traits, 25)) / 5.7);
    const double crease = 1.9 * rc_bump(x / 15.7, (up + 16.7) / 4.1);
    return lips * traits->lip_fullness + muzzle - philtrum - corner - crease;
}

static double bones(const rc_traits *traits, double x, double y)
{
    const double brow =
        2.7 * traits->brow_ridge * rc_bump((x - 34.5) / 25, (y - 34.5 + rc_square(x - 30) / 170) / 8.8);
    const double socket = 5.7 * traits->sockets * rc_bump((x - 23.5) / 16.9, (y - 17.7) / 17.2);
    const double inner_corner = 4.5 * rc_bump((x - 14.1) / 7.3, (y - 14.8) / 10.8);
    const double temple = 4.4 * rc_bump((x - 48) / 9.9, (y - 11.7) / 10.8);
    const double cheek =
        (4.4 * traits->cheekbones + 3 * traits->params.smile) * rc_bump((x - 55.5) / 16.1, (y + 9.7) / 16.2);
    const double jowl = 2.4 * traits->jowls * rc_bump((x - 29) / 12.9, (y + 44) / 11.1);
    const double chin = 4.5 * traits->chin * rc_bump(x / 30.5, (y + 78.5) / 9.5);
    return brow - socket - inner_corner - temple + cheek + jowl + chin;
}

/* The lids lie on the eyeball, and dive behind it where they open. */
static double with_lids(const rc_traits *traits, double x, double y, double z)
{
    const double weight = rc_ease(1.4, 0.85, hypot((x - RC_EYE_X) / 16, (y - RC_EYE_Y) / 8.6));
    if (weight == 0)
        return z;
    const double outside = rc_lid_distance(traits, x, y);
    const double lid = rc_eyeball_depth(x, y) + 1.6 * tanh(outside * 0.7) + 0.1 * outside;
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
    if (bare.z < 25 || y < -110)
        return z;
    const double relief = bones(traits, x, y) + nose(traits, x, y) + mouth(traits, x, y);
    return with_lids(traits, x, y, z + relief * rc_ease(25, 55, bare.z));
}
