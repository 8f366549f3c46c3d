/* What a person needs, beyond its numbers, to judge a refit (docs/report.md). Nothing here changes its
 * results or reads a frame again. */
#pragma once

#include <rigcal/refit.h>
#include <stdio.h>

/* ---- V's face in the game, and as the Studio would draw it under the old table and the new. */

typedef enum { RC_PORTRAIT_GAME, RC_PORTRAIT_BEFORE, RC_PORTRAIT_AFTER, RC_PORTRAIT_COUNT } rc_portrait_side;

typedef struct {
    size_t capture;
    rc_box window; /* of the game frame, which it may overhang; each face shows just this */
    rc_frame faces[RC_PORTRAIT_COUNT]; /* 8-bit, all through the game's grade */
} rc_portrait;

/* ---- How well the lights explain the captures at yaws other than the best. */

enum { RC_MAX_YAW_STEPS = 16 };

typedef struct {
    double yaw_deg; /* yawOffset */
    double rms;     /* of the cells' log luminance, with the differences in shading set aside */
} rc_yaw_step;

typedef struct {
    rc_yaw_step steps[RC_MAX_YAW_STEPS]; /* by rising yaw */
    size_t count;
    /* The yawOffsets between which every capture's shadows rest on drawn frames. May be empty or endless. */
    double measured_from_deg, measured_to_deg;
} rc_yaw_profile;

/* ---- Both, for a whole session. */

enum { RC_MAX_PORTRAITS = 4 };

typedef struct rc_review {
    rc_portrait portraits[RC_MAX_PORTRAITS]; /* of the captures with the largest errors, worst first */
    size_t portrait_count;
    double capture_rms[RC_MAX_CAPTURES]; /* of the fitted cells' errors afterwards, outliers too */
    rc_yaw_profile yaw_profile;
    struct rc_sha256 *hashes; /* the library's own: of the files that were read */
} rc_review;

/* The result lives in the refit's arena. */
rc_status rc_refit_review(rc_review *out, rc_refit *refit, rc_error *err);

/* ---- Rival models of the game's lighting, ranked by their error on cells that they were not fitted to. */

typedef struct {
    const char *name;
    double error;     /* the mean size of the held-out errors in log luminance */
    double behind;    /* the best model's error, */
    double behind_sd; /* and the standard error of that, over the folds */
    bool tied;        /* the data cannot tell it from the best */
} rc_rival;

typedef struct rc_comparison {
    rc_rival *rivals; /* best first */
    size_t count;
    const char *summary;
} rc_comparison;

/* `luts` are candidates for the game's grade. The result lives in the refit's arena. */
rc_status rc_refit_compare(rc_comparison *out, rc_refit *refit, rc_names luts, rc_error *err);

/* ---- All of it as one self-contained HTML page. */

/* `comparison` may be NULL. The caller checks the stream. */
rc_status rc_fit_write_page(FILE *stream, const rc_refit *refit, const rc_review *review,
                            const rc_comparison *comparison, rc_error *err);
