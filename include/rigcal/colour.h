/* Colour encodings and the curves between them. Each has its own type, so a mix-up fails to compile. */
#pragma once

#include <rigcal/geometry.h>

typedef struct {
    double r, g, b;
} rc_linear_rgb; /* scene-linear; mid grey is 0.18 */
typedef struct {
    double r, g, b;
} rc_display_rgb; /* the grade's output: display-linear, 0 to 1 */
typedef struct {
    double r, g, b;
} rc_srgb; /* encoded as in a screenshot, 0 to 1 */
typedef struct {
    double l, a, b;
} rc_oklab;

/* Rec. 709, of linear light. */
static inline double rc_luminance(double r, double g, double b)
{
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

static inline double rc_linear_luminance(rc_linear_rgb c)
{
    return rc_luminance(c.r, c.g, c.b);
}

/* The sRGB curve (IEC 61966-2-1), one channel. */
static inline double rc_srgb_encode(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static inline double rc_srgb_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static inline rc_display_rgb rc_display_from_srgb(rc_srgb c)
{
    return (rc_display_rgb){rc_srgb_decode(c.r), rc_srgb_decode(c.g), rc_srgb_decode(c.b)};
}

/* ARRI LogC3 at EI 800: slope * x + black up to the cut, then gain * log10(scale * x + shift) + offset. */
#define RC_LOGC3_CUT 0.010591
#define RC_LOGC3_SLOPE 5.367655
#define RC_LOGC3_BLACK 0.092809
#define RC_LOGC3_GAIN 0.247190
#define RC_LOGC3_SCALE 5.555556
#define RC_LOGC3_SHIFT 0.052272
#define RC_LOGC3_OFFSET 0.385537

double rc_logc3_encode(double linear);
double rc_logc3_decode(double signal);

rc_oklab rc_oklab_from_display(rc_display_rgb colour);
