/* The main job: from a capture session to a calibration, with all that says how far to trust it. */
#pragma once

#include "capture/survey.h"
#include "fit/validate.h"
#include <rigcal/file.h>

typedef struct {
    const char *const *names;
    size_t count;
} rc_names;

typedef struct {
    rc_session_params session;
    rc_survey_params survey;
    rc_names free; /* lights, groups, "all" or "none"; with no names, the key and the fills */
    rc_names hold; /* "exposure", "yaw", lights or groups */
    bool luminance, ambient, colours;
} rc_refit_params;

/* Errors are natural logs of the game's luminance over the Studio's; NaN where the region cannot be measured.
 */
typedef struct {
    const char *capture, *region;
    double before, after;
    bool outlier;
} rc_region_error;

typedef struct {
    const char *capture, *region; /* "mask" for cells in no named box */
    size_t cells;                 /* of the fit; 0 when it is the box as a whole */
    double error;                 /* the worst */
} rc_outlier;

typedef enum { RC_VERDICT_GOOD, RC_VERDICT_ROUGH, RC_VERDICT_POOR } rc_verdict;
extern const char *const rc_verdict_names[];

enum { RC_MAX_NOTES = 24, RC_MAX_FOLDS = 20 };

typedef struct {
    rc_session *session;
    rc_refit_params params;
    rc_survey survey;
    rc_fit_params problem;
    rc_fit_result fit; /* its calibration is rounded as it is written */
    rc_arena arena;

    rc_region_error *regions; /* worst first */
    rc_outlier *outliers;
    size_t region_count, outlier_count;
    /* Capture i is left out of fold i modulo fold_count. None with one capture. */
    rc_fold folds[RC_MAX_FOLDS];
    size_t fold_count;

    rc_verdict verdict;
    const char *summary;             /* one plain sentence */
    const char *notes[RC_MAX_NOTES]; /* what the captures leave open, and what would help */
    size_t note_count;

    const struct rc_expectation *expected; /* NULL unless a caller checked it against a table */
} rc_refit;

/* What `params` points to is borrowed until rc_refit_free. On failure *out is NULL. */
rc_status rc_refit_session(rc_refit **out, const char *path, const rc_refit_params *params, rc_error *err);
void rc_refit_free(rc_refit *refit);

/* The SHA-256 of each of survey.inputs, in the refit's arena. */
rc_status rc_refit_hash_inputs(rc_sha256 **out, rc_refit *refit, rc_error *err);

/* A group's name if the set is that group, or else its first light's. */
const char *rc_light_set_name(const rc_rig *rig, rc_light_set set);
