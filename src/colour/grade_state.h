/* Inside a grade. Every one is three stages: each scene channel to a place along an axis of the cube, the
 * cube, and each output channel to the display. Only the middle one mixes channels. */
#pragma once

#include "base/lanes.h"
#include "colour/lattice.h"

#include <rigcal/grade.h>

#define RC_BRIGHTEST_SCENE 1e6F /* past the top of any LUT's domain */
/* A channel at 255 is solved for this code, so that it stops at the foot of the grade's white plateau. */
#define RC_TOP_CODE 254.97F

typedef struct rc_memo rc_memo;

struct rc_grade {
    rc_lut lut; /* always with a cube */
    bool cube_was_added;
    rc_encodings encodings;
    /* For each channel, and a fourth so that they load as a vector. */
    float first_input[4], places_per_input[4]; /* of the cube */
    float darkest[4], brightest[4];            /* the places that scene light from zero upward reaches */
    uint8_t black[3];                          /* what no light shows as */
    /* For each 8-bit code: codes per unit of the cube's output, and where the grey axis first shows it. */
    float codes_per_output[256], grey_place[3][256];
    /* The codes that the grey axis shows again after turning back, and whether there are any. */
    bool repeated[3][256], turns_back;
    rc_memo *memo;
};

/* Up to one vector of colours on their way back to scene light. */
typedef struct {
    int count;
    float code[3][RC_MAX_LANE_COUNT]; /* sRGB on 0 to 255; every lane holds a number in that range */
    float scene[3][RC_MAX_LANE_COUNT];
    int32_t flags[RC_MAX_LANE_COUNT];
} rc_inverse_batch;

/* Fills `scene` and `flags`. Each lane's result depends on its own colour alone. */
RC_LANES_DECLARE(void, rc_invert_batch, (rc_inverse_batch * batch, const rc_grade *grade));
RC_LANES_DECLARE(void, rc_grade_run,
                 (uint8_t * srgb, const rc_grade *grade, const float *linear, size_t count, float exposure));
