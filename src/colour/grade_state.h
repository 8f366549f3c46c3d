/* Inside a grade. Every one is three stages: each scene channel to a place along an axis of the cube, the
 * cube, and each output channel to the display. Only the middle one mixes channels. */
#pragma once

#include "base/lanes.h"
#include "colour/lut.h"

#include <rigcal/grade.h>

#define RC_BRIGHTEST_SCENE 1e6F /* past the top of any LUT's domain */
/* A channel at 255 is solved for this code, so that it stops at the foot of the grade's white plateau. */
#define RC_TOP_CODE 254.97F

enum { RC_BLOCK_VALUES = 3 * 64 };

typedef struct rc_memo rc_memo;

struct rc_grade {
    rc_lut lut; /* always with a cube */
    bool cube_was_added;
    rc_encodings encodings;
    /* For red, green and blue, again and again, so that they load as vectors beside a run of pixels. */
    float first_input[RC_BLOCK_VALUES], places_per_input[RC_BLOCK_VALUES]; /* of the cube */
    int32_t nodes_per_place[RC_BLOCK_VALUES];
    uint8_t black[RC_BLOCK_VALUES]; /* what no light shows as */
    float darkest[4], brightest[4]; /* the places that scene light from zero upward reaches; padded */
    /* For each 8-bit code: codes per unit of the cube's output, and where the grey axis first shows it. */
    float codes_per_output[256], grey_place[3][256];
    /* The codes that the grey axis shows again after turning back, and whether there are any. */
    bool repeated[3][256], turns_back;
    rc_memo *memo;
};

enum { RC_INVERSE_BATCH = 512 };

/* Colours on their way back to scene light. */
typedef struct {
    int count;
    float code[3][RC_INVERSE_BATCH]; /* sRGB on 0 to 255 */
} rc_inverse_batch;

/* Each result depends on its own colour alone. */
RC_LANES_DECLARE(void, rc_invert_colours,
                 (float (*scenes)[3], uint8_t *flags, const rc_grade *grade, const rc_inverse_batch *batch));
RC_LANES_DECLARE(void, rc_grade_run,
                 (uint8_t * srgb, const rc_grade *grade, const float *linear, size_t count, float exposure));
