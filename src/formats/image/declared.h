/* What a picture says of how its values are encoded. The display transform gives full-range sRGB, and scene
 * light has the primaries of Rec. 709, so a picture that declares anything else cannot be traced back. */
#pragma once

#include <rigcal/error.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed, it is what rigcal expects, or nothing is declared. */
typedef struct {
    const char *what; /* "a linear curve", say; a literal */
    const char *by;   /* the chunk or attribute that says so; a literal */
    bool is_hdr;
    bool is_certain; /* the values mean nothing on a 0 to 255 scale, even as stored */
} rc_declared;

#define RC_HDR_ADVICE "turn HDR off in the game and in Windows, and take the screenshot again in SDR, as PNG"

/* Primaries, curve, matrix and range, as ITU-T H.273 numbers them. False where it leaves them unspecified. */
bool rc_declared_by_cicp(rc_declared *out, const uint8_t codes[4]);
/* The x and y of red, green, blue and white. */
rc_declared rc_declared_by_chromaticities(const double xy[4][2], const char *by);
rc_declared rc_declared_by_icc(const uint8_t *profile, size_t size);
/* Whether `text`, without its terminator, stands anywhere in the bytes. */
bool rc_declared_mentions(const uint8_t *bytes, size_t size, const char *text);

/* Fails with the cause and the cure, unless the picture is as expected. */
rc_status rc_declared_check(rc_declared declared, bool is_scene_linear, rc_error *err);
