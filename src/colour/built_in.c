/* The grades that need no file. A stand-in shares a real grade's published grey axis and nothing else: it
 * mixes channels in linear light, restores some saturation in LogC3, and applies a tone curve to each. */
#include "base/text.h"
#include "colour/lut.h"
#include <rigcal/colour.h>
#include <rigcal/grade.h>

enum { NEUTRAL, FIRST_STAND_IN, ACES = 4 };
enum { EDGE = 32, ACES_EDGE = 65, MOST_KNOTS = 16 };

const char *const rc_lut_built_in_names[] = {
    "neutral", "standin-vanilla", "standin-nova", "standin-preem", "aces", NULL};

typedef struct {
    int knots;
    double greys[MOST_KNOTS];    /* scene light, rising */
    double codes[3][MOST_KNOTS]; /* 8-bit sRGB at each */
    double crosstalk[3][3];      /* rows sum to 1, so grey stays grey */
    double saturation;
} stand_in;

/* The greys from 0.05 to 2 are the real grades', and so is vanilla's toe. The other toes and the shoulders
 * are made up. */
static const stand_in stand_ins[] = {
    {16,
     {0, 0.002, 0.004, 0.006, 0.01, 0.015, 0.02, 0.03, 0.05, 0.10, 0.18, 0.30, 0.50, 1, 2, 6},
     {{1.9, 5.3, 9.0, 12.3, 16.4, 21.0, 24.8, 32.4, 51, 101, 153, 195, 224, 247, 255, 255},
      {0.4, 3.9, 8.3, 11.9, 17.0, 22.1, 26.1, 33.5, 49, 89, 137, 180, 215, 239, 255, 255},
      {0, 0, 0, 0, 1.5, 5.1, 12.0, 23.7, 40, 77, 118, 161, 197, 226, 246, 255}},
     {{0.88, 0.09, 0.03}, {0.05, 0.91, 0.04}, {0.03, 0.10, 0.87}},
     1.04},
    {10,
     {0, 0.015, 0.05, 0.10, 0.18, 0.30, 0.50, 1, 2, 6},
     {{0, 21, 51, 80, 117, 161, 202, 237, 252, 255},
      {0, 21, 52, 80, 116, 157, 198, 237, 252, 255},
      {0, 21, 51, 80, 116, 158, 197, 237, 252, 255}},
     {{0.84, 0.11, 0.05}, {0.06, 0.88, 0.06}, {0.05, 0.09, 0.86}},
     1.12},
    {10,
     {0, 0.015, 0.05, 0.10, 0.18, 0.30, 0.50, 1, 2, 6},
     {{0, 16, 53, 98, 135, 169, 198, 228, 243, 255},
      {0, 16, 53, 98, 135, 169, 198, 228, 243, 255},
      {0, 16, 53, 98, 135, 169, 198, 228, 243, 255}},
     {{0.90, 0.06, 0.04}, {0.07, 0.89, 0.04}, {0.02, 0.07, 0.91}},
     1.08},
};

typedef struct {
    const stand_in *look;
    double signals[MOST_KNOTS]; /* LogC3 of its greys */
    int edge;
    double scene[ACES_EDGE]; /* at each node of an axis */
} recipe;

/* The harmonic mean of the neighbouring secants keeps a cubic through the knots monotonic (Butland, 1980). */
static double tangent(const double *x, const double *y, int knot, int last)
{
    if (knot == last)
        return 0;
    const double after = (y[knot + 1] - y[knot]) / (x[knot + 1] - x[knot]);
    const double before = knot ? (y[knot] - y[knot - 1]) / (x[knot] - x[knot - 1]) : after;
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* Runs on below zero as a line, so that the cell around no light interpolates to its code. */
static double tone_code(const double *x, const double *y, int last, double signal)
{
    if (signal <= x[0])
        return y[0] + (signal - x[0]) * tangent(x, y, 0, last);
    if (signal >= x[last])
        return y[last];
    int k = 0;
    while (signal > x[k + 1])
        k++;
    const double width = x[k + 1] - x[k], t = (signal - x[k]) / width, u = 1 - t;
    return y[k] + (y[k + 1] - y[k]) * t * t * (3 - 2 * t) +
           width * t * u * (u * tangent(x, y, k, last) - t * tangent(x, y, k + 1, last));
}

static rc_lut_rgb neutral_node(const void *context, rc_lut_rgb input)
{
    const recipe *from = context;
    for (int c = 0; c < 3; c++)
        input.rgb[c] = from->scene[lround(input.rgb[c] * (from->edge - 1))];
    return input;
}

static rc_lut_rgb transformed(const double matrix[3][3], rc_lut_rgb colour)
{
    rc_lut_rgb result;
    for (int c = 0; c < 3; c++)
        result.rgb[c] =
            matrix[c][0] * colour.rgb[0] + matrix[c][1] * colour.rgb[1] + matrix[c][2] * colour.rgb[2];
    return result;
}

/* Stephen Hill's fit of the ACES transforms, with the constants of three.js's ACESFilmicToneMapping. Nodes
 * are not clamped, so the toe stays where it is. The fit turns upward below no light, so there it is a line.
 */
static rc_lut_rgb aces_node(const void *context, rc_lut_rgb input)
{
    static const double inward[3][3] = {
        {0.59719, 0.35458, 0.04823}, {0.07600, 0.90834, 0.01566}, {0.02840, 0.13383, 0.83777}};
    static const double outward[3][3] = {
        {1.60475, -0.53108, -0.07367}, {-0.10208, 1.10813, -0.00605}, {-0.00327, -0.07276, 1.07602}};
    rc_lut_rgb toned = transformed(inward, neutral_node(context, input));
    for (int c = 0; c < 3; c++) {
        const double v = toned.rgb[c] / 0.6, lit = rc_max(v, 0);
        toned.rgb[c] =
            (v * (lit + 0.0245786) - 0.000090537) / (lit * (0.983729 * lit + 0.4329510) + 0.238081);
    }
    return transformed(outward, toned);
}

static rc_lut_rgb stand_in_node(const void *context, rc_lut_rgb input)
{
    const recipe *from = context;
    const rc_lut_rgb mixed = transformed(from->look->crosstalk, neutral_node(context, input));
    double signal[3];
    for (int c = 0; c < 3; c++)
        signal[c] = rc_logc3_encode(mixed.rgb[c]);
    const double grey = rc_luminance(signal[0], signal[1], signal[2]);
    rc_lut_rgb display;
    for (int c = 0; c < 3; c++) {
        const double saturated = grey + from->look->saturation * (signal[c] - grey);
        const double code = tone_code(from->signals, from->look->codes[c], from->look->knots - 1, saturated);
        display.rgb[c] = rc_srgb_decode(code / 255);
    }
    return display;
}

int rc_lut_built_in_index(const char *name)
{
    for (int i = 0; rc_lut_built_in_names[i]; i++)
        if (rc_text_equal(name, rc_lut_built_in_names[i]))
            return i;
    return -1;
}

rc_status rc_lut_built_in(rc_lut *out, int index, rc_error *err)
{
    recipe from = {.edge = index == ACES ? ACES_EDGE : EDGE};
    for (int i = 0; i < from.edge; i++)
        from.scene[i] = rc_logc3_decode(i / (from.edge - 1.0));
    if (index == NEUTRAL || index == ACES)
        return rc_lut_bake(out, from.edge, index == ACES ? aces_node : neutral_node, &from, err);
    from.look = &stand_ins[index - FIRST_STAND_IN];
    for (int k = 0; k < from.look->knots; k++)
        from.signals[k] = rc_logc3_encode(from.look->greys[k]);
    return rc_lut_bake(out, from.edge, stand_in_node, &from, err);
}
