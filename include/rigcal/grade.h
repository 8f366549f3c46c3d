/* Look-up tables, and the display transform that is made from one. */
#pragma once

#include <rigcal/colour.h>
#include <rigcal/error.h>
#include <rigcal/image.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- A look-up table as a file holds it: numbers in, numbers out, with no word on what they encode. */

enum { RC_MAX_LUT_CURVE = 1 << 20 }; /* rows of a 1D table */

typedef struct {
    double rgb[3];
} rc_lut_rgb;

typedef struct {
    int size;               /* nodes along an axis; 0 when the table is absent */
    double low[3], high[3]; /* the inputs at the first and last nodes; others are clamped */
    float (*nodes)[4];      /* R, G, B and padding. In a cube red varies fastest, then green, then blue */
} rc_lut_table;

/* A curve for each channel, a cube, or the curves and then the cube. */
typedef struct {
    rc_lut_table curve, cube;
} rc_lut;

/* Each allocates a table over 0 to 1, whose nodes the caller fills. Sizes past the limits are refused. */
rc_status rc_lut_add_curve(rc_lut *lut, long long size, rc_error *err);
rc_status rc_lut_add_cube(rc_lut *lut, long long edge, rc_error *err);
/* The refusal alone, for a reader that has more to check before it allocates. */
rc_status rc_lut_check_edge(long long edge, rc_error *err);
/* Leaves `lut` zeroed. */
void rc_lut_free(rc_lut *lut);

static inline size_t rc_lut_cube_nodes(const rc_lut *lut)
{
    return (size_t)lut->cube.size * (size_t)lut->cube.size * (size_t)lut->cube.size;
}

/* The nodes of the last table, which are the LUT's outputs. */
float (*rc_lut_outputs(const rc_lut *lut, size_t *count))[4];
/* Its input runs from 0 to 1. */
bool rc_lut_table_is_unit(const rc_lut_table *table);
/* A cube over 0 to 1 and nothing else, as in the game. */
bool rc_lut_is_plain(const rc_lut *lut);

/* Linear along the curves and trilinear in the cube. The output is not clamped. */
rc_lut_rgb rc_lut_sample(const rc_lut *lut, rc_lut_rgb input);

typedef rc_lut_rgb rc_lut_function(const void *context, rc_lut_rgb input);

/* A cube over 0 to 1 that holds `function` at each node. Release *out with rc_lut_free. */
rc_status rc_lut_bake(rc_lut *out, int edge, rc_lut_function *function, const void *context, rc_error *err);

/* The grades that need no file, all LogC3 to linear: "neutral", the stand-ins and "aces". Ends with NULL. */
extern const char *const rc_lut_built_in_names[];
/* The place of `name` in that list, or -1. */
int rc_lut_built_in_index(const char *name);
rc_status rc_lut_built_in(rc_lut *out, int index, rc_error *err);

/* ---- The display transform, sRGB(clamp(LUT(LogC3(x)))), and its inverse. Scene-linear values here have the
 * exposure applied already. Any number of threads may use one grade, and results do not depend on their
 * order. */

/* A LUT with its encodings, prepared for both directions. formats/grade_file.h opens one. */
typedef struct rc_grade rc_grade;

/* What a LUT takes or gives. Unstated means the game's convention: LogC3 in, linear out. */
typedef enum { RC_ENCODING_LOGC3, RC_ENCODING_SRGB, RC_ENCODING_LINEAR, RC_ENCODING_UNSTATED } rc_encoding;
extern const char *const rc_encoding_names[]; /* the first three, then NULL */

typedef struct {
    rc_encoding in, out;
} rc_encodings;
#define RC_ENCODINGS_UNSTATED                                                                                \
    {                                                                                                        \
        RC_ENCODING_UNSTATED, RC_ENCODING_UNSTATED                                                           \
    }

static inline rc_encodings rc_encodings_or_default(rc_encodings stated)
{
    return (rc_encodings){stated.in == RC_ENCODING_UNSTATED ? RC_ENCODING_LOGC3 : stated.in,
                          stated.out == RC_ENCODING_UNSTATED ? RC_ENCODING_LINEAR : stated.out};
}

/* Takes over `lut`, also on failure. On success the caller releases *out with rc_grade_free. */
rc_status rc_grade_create(rc_grade **out, rc_lut *lut, rc_encodings encodings, rc_error *err);
void rc_grade_free(rc_grade *grade);

/* The tables that it was made from, which it still owns, and their encodings, neither of them unstated. */
rc_lut rc_grade_lut(const rc_grade *grade);
rc_encodings rc_grade_encodings(const rc_grade *grade);

/* A colour at each stage of the transform. */
typedef struct {
    rc_lut_rgb input, output; /* of the LUT, in its encodings */
    rc_display_rgb display;
    rc_srgb shown;
} rc_grade_steps;

rc_grade_steps rc_grade_trace(const rc_grade *grade, rc_linear_rgb scene);
rc_srgb rc_srgb_from_linear(const rc_grade *grade, rc_linear_rgb scene);
/* Grades `count` RGB pixels, each times `exposure`, to 8 bits. Runs on the calling thread. */
void rc_grade_pixels(uint8_t *srgb, const rc_grade *grade, const float *linear, size_t count, float exposure);

/* Why an inverted colour is not a measurement. With any of these, the value is still finite and not negative:
 * the nearest that the grade allows, and the darkest such. Pure black gives exactly zero. */
enum {
    RC_INVERSE_CLIPPED_LOW = 1,  /* a channel is at 0 */
    RC_INVERSE_CLIPPED_HIGH = 2, /* a channel is at the top of its range */
    RC_INVERSE_FLAT = 4,         /* very different scene colours give this one */
    RC_INVERSE_UNREACHABLE = 8   /* no scene colour gives it */
};

typedef struct {
    rc_linear_rgb scene;
    unsigned flags;
} rc_inverse;

rc_inverse rc_linear_from_srgb(const rc_grade *grade, rc_srgb shown);
/* Inverts `count` RGB pixels of any sample type into linear[count][3] and flags[count]; RC_SAMPLE_LINEAR
 * is copied. Runs on the calling thread. */
void rc_invert_pixels(float *linear, uint8_t *flags, const rc_grade *grade, const void *samples,
                      rc_sample_type type, size_t count);

/* The scene grey whose display-linear luminance is `display_luminance`. */
double rc_grey_from_display_luminance(const rc_grade *grade, double display_luminance);
