/* What a person needs, beyond its numbers, to judge a refit. The refit's results are only read. */
#pragma once

#include "commands/fit/refit.h"
#include "fit/yaw_profile.h"

typedef enum { RC_FACE_GAME, RC_FACE_BEFORE, RC_FACE_AFTER, RC_FACE_COUNT } rc_face;

/* V's head in the game, and as the Studio would draw it under the old table and the new. */
typedef struct {
    size_t capture;
    rc_box window;                 /* of the game frame, which it may overhang; each face shows just this */
    rc_frame faces[RC_FACE_COUNT]; /* 8-bit, all through the game's grade */
} rc_portrait;

enum { RC_MAX_PORTRAITS = 4 };

typedef struct {
    rc_portrait portraits[RC_MAX_PORTRAITS]; /* of the captures with the largest errors, worst first */
    size_t portrait_count;
    double capture_rms[RC_MAX_CAPTURES]; /* of the fitted cells' errors afterwards, outliers too */
    rc_yaw_profile yaw_profile;
    rc_sha256 *hashes; /* of survey.inputs */
} rc_review;

/* The result lives in the refit's arena. */
rc_status rc_refit_review(rc_review *out, rc_refit *refit, rc_error *err);

/* Fills shares[light] with each light's part of a cell's luminance; all zero for a cell that is unlit. */
void rc_review_shares(double *shares, const rc_evidence *evidence, size_t cell,
                      const rc_calibration *calibration);
