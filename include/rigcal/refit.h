/* The main job: from a capture session to a calibration, with all that says how far to trust it
 * (docs/fit.md, docs/method.md). */
#pragma once

#include <rigcal/session.h>

/* ---- What to fit. */

typedef struct {
    const char *const *names;
    size_t count;
} rc_names;

/* How the session's frames are measured. Start from RC_SURVEY_DEFAULTS. */
typedef struct {
    const char *mesh;       /* a path, or "head" for the built-in one; sets the Studio's frames aside */
    rc_encodings encodings; /* where stated, in place of the session's */
    bool boxes;             /* fit the skin in the named boxes alone */
    rc_progress progress;
} rc_survey_params;

#define RC_SURVEY_DEFAULTS                                                                                   \
    {                                                                                                        \
        .encodings = RC_ENCODINGS_UNSTATED                                                                   \
    }

typedef struct {
    rc_session_params session;
    rc_survey_params survey;
    rc_names free;  /* lights, groups, "all" or "none"; with no names, the key and the fills */
    rc_names hold;  /* "exposure", "yaw", lights or groups */
    bool luminance; /* leave colour out */
    bool ambient;   /* report a uniform ambient, however small */
    bool colours;   /* also fit a colour for each group of lights */
    /* The Studio's own method, for comparing with its records. Its table is never usable. */
    bool studio_method;
} rc_refit_params;

/* ---- The numbers. */

/* 95 %. A value that was not fitted has NaN throughout. */
typedef struct {
    double low, high;
    /* Two parts of its half-width, whose squares add up to the whole: what the residuals and the poses give,
     * and what the priors and the allowance for unseen errors add. */
    double measured, assumed;
} rc_interval;

typedef struct {
    double value;
    rc_interval interval;
} rc_estimate;

/* Two sets of lights that the captures mistake for each other. */
typedef struct {
    rc_light_set a, b;
    double correlation;
} rc_confounded;

/* Natural logs of the game's luminance over the Studio's under the old table and the new, with the capture's
 * own level set aside. NaN where either is zero. */
typedef struct {
    double before, after;
    bool outlier;
} rc_cell_error;

typedef struct {
    double level;          /* of its skin, over the shared exposure */
    double tint[3];        /* of its skin, at equal luminance */
    double yaw_deg;        /* of the rig, less the head's turn */
    double scatter;        /* of its cells' log luminance */
    rc_cell_error *errors; /* [cell] */
} rc_capture_fit;

/* Ways in which the game's frame may differ from the Studio's in more than its skin. */
typedef enum {
    RC_DISTURBANCE_AMBIENT,
    RC_DISTURBANCE_VIGNETTE,
    RC_DISTURBANCE_GAMMA,
    RC_DISTURBANCE_COUNT
} rc_disturbance;

typedef struct {
    double size, sd; /* when it is left free. The gamma is an exponent, less 1 */
    bool evident;    /* too large and too sure for chance. It is then fitted, and set aside */
} rc_disturbance_fit;

/* How the game's skin differs from the face's, as fitted and set aside. Zero is no difference. */
typedef struct {
    double near_scatter[3], far_scatter[3]; /* the fraction of each channel's light that spreads */
    double gloss, sharp_gloss, broad_gloss; /* more of it; and the parts in a narrower and a wider lobe */
    double contrast, casting, bounce, bloom;
} rc_shading_fit;

typedef enum { RC_STOP_SETTLED, RC_STOP_STEP_LIMIT } rc_stop;
extern const char *const rc_stop_names[];

typedef struct {
    rc_calibration calibration;
    rc_interval gains[RC_MAX_LIGHTS], exposure, yaw_deg;
    rc_calibration in_luminance; /* the same fit without colour; NaN exposure when it is the only one */
    bool colour_disagrees;       /* by more than the intervals would otherwise allow */
    rc_light_set undetermined;   /* asked for, and left at their old gain */
    rc_light_set anchors;  /* with no held light to fix the scale: these keep their old gains on the whole */
    rc_light_set suspects; /* held, though the captures fit far better with them changed */
    bool yaw_undetermined; /* asked for, and held */
    double yaw_tried_deg;  /* where the yaw goes when it is free */
    bool yaw_contradicted; /* held far from there */
    rc_confounded confounded[RC_MAX_LIGHTS];
    size_t confounded_count;
    rc_estimate ambient;                    /* NaN unless asked for or evident */
    rc_estimate colours[RC_GROUP_COUNT][2]; /* factors on R/G and B/G; NaN unless asked for and determined */
    rc_disturbance_fit disturbances[RC_DISTURBANCE_COUNT];
    bool other_grade; /* the game's tones follow other curves than its stated LUT's */
    rc_shading_fit shading;
    double rms_before, rms_after; /* of the errors of the cells in the fit, outliers apart */
    double rms_left;              /* the same with the differences in shading set aside */
    /* The mean error on patches of the face that were held out, with the old table and with a new one. */
    double held_out_before, held_out_after;
    bool worse; /* the new one's is larger, beyond chance */
    size_t cell_count, outlier_count;
    int steps;
    rc_stop stop;
    rc_capture_fit *captures; /* [capture] */
} rc_fit_result;

/* A fit to all but some cells. */
typedef struct {
    rc_calibration calibration;
    double error; /* the mean size of the held-out cells' errors in log luminance; NaN with none */
} rc_fold;

typedef struct {
    const char *capture, *region;
    double before, after; /* as in rc_cell_error */
    bool outlier;
    bool off_skin; /* placed by a template on what is not bare skin, so the fit says little of it */
} rc_region_error;

typedef struct {
    const char *capture, *region; /* "mask" for cells in no named box */
    size_t cells;                 /* of the fit; 0 when it is the box as a whole */
    double error;                 /* the worst */
} rc_outlier;

/* ---- The result. */

/* A poor table must not be used. */
typedef enum { RC_VERDICT_GOOD, RC_VERDICT_ROUGH, RC_VERDICT_POOR } rc_verdict;
extern const char *const rc_verdict_names[];

/* One reason why the verdict is not `good`, and what to do about it. Each is a sentence or two. */
typedef struct {
    const char *key; /* a name for scripts, such as "gamma" */
    rc_verdict verdict;
    const char *why, *cure;
} rc_cause;

enum { RC_MAX_CAUSES = 16, RC_MAX_NOTES = 64, RC_MAX_FOLDS = 20 };

typedef struct {
    rc_session *session;
    rc_refit_params params;
    rc_fit_result fit; /* its calibration is rounded as it is written */

    rc_region_error *regions; /* worst first */
    rc_outlier *outliers;
    size_t region_count, outlier_count;
    /* Capture i is left out of fold i modulo fold_count. None with one capture. */
    rc_fold folds[RC_MAX_FOLDS];
    size_t fold_count;

    rc_verdict verdict;
    const char *summary;             /* one plain sentence */
    rc_cause causes[RC_MAX_CAUSES];  /* gravest first */
    const char *notes[RC_MAX_NOTES]; /* what was assumed, passed over or set aside */
    size_t cause_count, note_count;

    /* The library's own: the stages' results, which later ones reuse. */
    rc_arena arena;
    struct rc_survey *survey;
    struct rc_evidence *evidence;
    struct rc_fit_params *problem;
    const struct rc_expectation *expected; /* NULL unless a caller checked it against a table */
} rc_refit;

/* `path` is as for rc_session_open. What `params` points to is borrowed until rc_refit_free. On failure *out
 * is NULL. A result is no success in itself: use its table only if its verdict is not RC_VERDICT_POOR. */
rc_status rc_refit_session(rc_refit **out, const char *path, const rc_refit_params *params, rc_error *err);
void rc_refit_free(rc_refit *refit);
