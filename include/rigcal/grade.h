/* The display transform, sRGB(clamp(LUT(LogC3(x)))), and its inverse (docs/grades.md). Scene-linear values
 * here have the exposure applied already. Any number of threads may use one grade, and results do not depend
 * on their order. */
#pragma once

#include <rigcal/colour.h>
#include <rigcal/image.h>
#include <stdint.h>

/* A LUT with its encodings, prepared for both directions. */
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

/* The grades that need no file, all LogC3 to linear: "neutral", the stand-ins and "aces". Ends with NULL. */
extern const char *const rc_lut_built_in_names[];

/* A built-in name or a LUT file of any form. With unstated encodings, a LUT that plainly is not LogC3 to
 * linear is refused. On success the caller owns *out and releases it with rc_grade_free; on failure *out is
 * NULL. */
rc_status rc_grade_load(rc_grade **out, const char *name, rc_encodings encodings, rc_error *err);
void rc_grade_free(rc_grade *grade);

/* ---- From light to the screen. */

rc_srgb rc_srgb_from_linear(const rc_grade *grade, rc_linear_rgb scene);
/* Grades `count` RGB pixels, each times `exposure`, to 8 bits. Runs on the calling thread. */
void rc_grade_pixels(uint8_t *srgb, const rc_grade *grade, const float *linear, size_t count, float exposure);

/* ---- And back. */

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
