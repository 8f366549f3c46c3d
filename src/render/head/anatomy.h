/* What the parts of the built-in head share. They are modelled in face space: millimetres from the head slot,
 * x to V's right, y up and z forward, on a symmetric head of average size. */
#pragma once

#include <rigcal/render.h>

#define RC_EYE_X 30.5
#define RC_EYE_Y 17.8
#define RC_NOSE_Y (-15.5) /* its tip */
#define RC_MOUTH_Y (-47.0)
#define RC_CHIN_Y (-84.5)
#define RC_SKULL_CENTRE ((rc_vec3){0, 30, -10})

/* What a seed decides. Sizes are factors near 1. */
typedef struct {
    rc_head_params params;
    double width, depth, face_length, nose_length, chin_length, eye_spacing, jaw_width, lean, forehead;
    double nose_height, nose_width, nose_bridge, lip_fullness, mouth_width, muzzle;
    double eye_opening, eye_slant, sockets, brow_ridge, cheekbones, jowls, chin;
    double brow_thickness, brow_height, brow_arch, hair_volume;
    double mouth_corners, gaze; /* millimetres up, and to V's right */
    rc_linear_rgb skin, brow, iris, lipstick, eye_shadow, cloth;
    uint32_t noise;
} rc_traits;

typedef enum {
    RC_HEAD_SKIN,
    RC_HEAD_EARS,
    RC_HEAD_EYES,
    RC_HEAD_HAIR,
    RC_HEAD_STRANDS,
    RC_HEAD_METAL,
    RC_HEAD_MATERIALS
} rc_head_material;

/* A grid of points that becomes triangles. Seen from outside, columns run to the left as rows run down. */
typedef struct {
    int rows, columns;
    bool closed; /* the last column repeats the first */
    rc_head_material material;
    rc_vec3 *points; /* [rows][columns] */
} rc_sheet;

static inline double rc_square(double x)
{
    return x * x;
}
static inline double rc_mix(double a, double b, double t)
{
    return a + (b - a) * t;
}
/* 0 at `from`, 1 at `to`, in either order. */
static inline double rc_ease(double from, double to, double x)
{
    const double t = rc_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}
/* Close to exp(-dx² - dy²), and zero from a distance of 2. */
static inline double rc_bump(double dx, double dy)
{
    const double rest = rc_max(1 - (dx * dx + dy * dy) / 4, 0);
    return rc_square(rest * rest);
}
static inline rc_linear_rgb rc_blend(rc_linear_rgb a, rc_linear_rgb b, double t)
{
    return (rc_linear_rgb){rc_mix(a.r, b.r, t), rc_mix(a.g, b.g, t), rc_mix(a.b, b.b, t)};
}
/* `colour` times (r, g, b), as far as `t` says. */
static inline rc_linear_rgb rc_stain(rc_linear_rgb colour, double r, double g, double b, double t)
{
    return rc_blend(colour, (rc_linear_rgb){colour.r * r, colour.g * g, colour.b * b}, t);
}

/* traits.c */

rc_traits rc_traits_draw(const rc_head_params *params);

/* curves.c */

/* A smooth curve through knots {x, y} in rising x; level beyond the ends. */
double rc_spline_at(const rc_vec2 *knots, size_t count, double x);
#define RC_SPLINE(knots, x) rc_spline_at(knots, RC_COUNT(knots), x)
/* Smooth noise from -1 to 1 with features one unit wide. */
double rc_noise(uint32_t seed, double x, double y);

/* A texel's colour at (u, v) in the unit square.  */
typedef rc_linear_rgb rc_painter(const void *context, double u, double v);
/* Fills a texture whose size is set and whose texels are allocated. */
void rc_texture_paint(rc_texture *texture, rc_painter *painter, const void *context);

/* shape.c */

enum { RC_SKIN_ROWS = 150, RC_SKIN_COLUMNS = 105 };

void rc_skin_shape(rc_sheet *sheet, const rc_traits *traits);
/* Where a ray from inside the skull or the neck leaves it, before the features are added. */
rc_vec3 rc_skull_point(rc_vec3 origin, rc_vec3 direction);
/* The skin in front of (x, y). */
rc_vec3 rc_face_point(const rc_traits *traits, double x, double y);

/* features.c; x is the distance from the midline. */

/* The z of the skin with its features, where the bare skull is at `bare`. */
double rc_features_depth(const rc_traits *traits, rc_vec3 bare);
double rc_eyeball_depth(double x, double y);
/* Millimetres outside the opening of the lids; negative on the eyeball. */
double rc_lid_distance(const rc_traits *traits, double x, double y);
/* Height above the line between the lips, in lips: 1 at the upper lip's edge and -1 at the lower's. */
double rc_lip_coordinate(const rc_traits *traits, double x, double y);
double rc_mouth_line(const rc_traits *traits, double x);

/* skin.c */

void rc_skin_paint(rc_texture *texture, const rc_sheet *skin, const rc_traits *traits);

/* organs.c; `side` is 1 for V's right and -1 for her left. */

void rc_eye_shape(rc_sheet *sheet, double side);
void rc_eye_paint(rc_texture *texture, const rc_traits *traits);
void rc_ear_shape(rc_sheet *sheet, double side);
void rc_ear_paint(rc_texture *texture, const rc_traits *traits);
void rc_stud_shape(rc_sheet *sheet, const rc_traits *traits, int index);

/* hair.c */

/* Millimetres above the hairline; negative on bare skin. */
double rc_above_hairline(rc_vec3 point);
void rc_hair_shape(rc_sheet *sheet, const rc_traits *traits);
void rc_bun_shape(rc_sheet *sheet, const rc_traits *traits);
void rc_hair_paint(rc_texture *texture, const rc_traits *traits);

/* loose_hair.c */

/* Layer 1 lies over layer 0. */
void rc_curtain_shape(rc_sheet *sheet, const rc_traits *traits, int layer);
void rc_fringe_shape(rc_sheet *sheet, const rc_traits *traits);
/* Cuts strands out of a painted texture's sides and bottom. */
void rc_loose_hair_fray(rc_texture *texture, const rc_traits *traits);
