/* The display transform, sRGB(clamp(LUT(LogC3(x)))), and its inverse. Scene-linear values here have the
 * exposure applied already. Any number of threads may use one grade, and results do not depend on their
 * order. */
#pragma once

#include <rigcal/base/image.h>
#include <rigcal/colour/colour.h>
#include <rigcal/colour/lut.h>
#include <stdint.h>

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
