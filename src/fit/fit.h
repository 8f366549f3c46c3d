/* Numbers in, numbers out: the gains, exposure and yaw under which the shares give the game's light
 * (docs/method.md). */
#pragma once

#include "scene/shares.h"
#include <rigcal/rig.h>

enum { RC_MATERIAL_COUNT = 2 }; /* skin, then hair: each has a tint and a level of its own in each capture */

/* Ways in which the game's light may spread where the Studio's does not: under the skin, near and far, and by
 * bouncing into hollows. */
enum { RC_SPREAD_NEAR, RC_SPREAD_FAR, RC_SPREAD_BOUNCE, RC_SPREAD_COUNT };

/* A small part of the face. */
typedef struct {
    double observed[3]; /* the game's scene-linear mean */
    double weight;      /* 1 for a whole cell; at 0 it is left out of the fit, and still gets an error */
    int material;
    rc_vec2 place_mm; /* from the middle of the landmarks: near cells err alike, in every capture */
    double spread[RC_SPREAD_COUNT]; /* the relative change in its light from each way of spreading */
    double view[3];  /* the part of its light that was estimated from the game's other angle of view */
    double gloss[3]; /* the specular fraction of its light */
} rc_cell;

/* One capture. */
typedef struct {
    rc_cell *cells; /* [shares.cell_count] */
    rc_shares shares;
    double turn_deg, turn_sd_deg;              /* the rig's yaw here is yawOffset - turn */
    double measured_from_deg, measured_to_deg; /* the yaws between which the shares rest on drawn frames */
    double share_sd; /* relative: how far a light's shares may all be off together; usually 0 */
} rc_evidence;

/* A cell as the Studio would draw it under a calibration. */
rc_linear_rgb rc_evidence_light(const rc_evidence *evidence, size_t cell, const rc_calibration *calibration);

typedef struct {
    const rc_rig *rig;
    rc_calibration start;             /* what is held stays as here */
    rc_light_set free[RC_MAX_LIGHTS]; /* each moves as one; none overlap */
    size_t free_count;
    bool hold_exposure, hold_yaw;
    const double *yaw_choices_deg; /* if there are any, the yaw is held at the one that fits best */
    size_t yaw_choice_count;
    bool luminance; /* leave colour out */
    bool plain;     /* ordinary least squares with one level for all, and no allowance for a wrong model */
    bool ambient;   /* also fit a uniform ambient */
    bool colours;   /* also fit a colour for each group of lights */
} rc_fit_params;

/* 95 %. A value that was not fitted has NaN at both ends. */
typedef struct {
    double low, high;
} rc_interval;

typedef struct {
    size_t a, b; /* indices into params->free */
    double correlation;
} rc_confounded;

typedef struct {
    double value;
    rc_interval interval;
} rc_estimate;

/* Natural logs of the game's luminance over the model's, with the capture's own level set aside. NaN where
 * either is zero. */
typedef struct {
    double before, after;
    bool outlier;
} rc_cell_error;

typedef struct {
    double level;          /* of its skin, over the shared exposure */
    double tint[3];        /* of its skin, at equal luminance */
    double yaw_deg;        /* of the rig */
    double scatter;        /* of its cells' log luminance */
    rc_cell_error *errors; /* [cell] */
} rc_capture_fit;

typedef struct {
    rc_calibration calibration;
    rc_interval gains[RC_MAX_LIGHTS], exposure, yaw_deg;
    rc_calibration in_luminance; /* the same fit without colour; NaN exposure when it is the only one */
    bool colour_disagrees;       /* by more than the intervals would otherwise allow */
    rc_light_set undetermined;   /* asked for, and left at their old gain */
    rc_light_set anchors;  /* with no held light to fix the scale: these keep their old gains on the whole */
    rc_light_set suspects; /* held, though the captures fit far better with them changed */
    bool yaw_undetermined; /* asked for, and held */
    double yaw_tried_deg;  /* where the yaw went before it was held */
    rc_confounded confounded[RC_MAX_LIGHTS];
    size_t confounded_count;
    rc_estimate ambient;                    /* NaN unless asked for */
    rc_estimate colours[RC_GROUP_COUNT][2]; /* factors on R/G and B/G; NaN unless asked for and determined */
    double rms_before, rms_after;           /* of the errors of the cells in the fit, outliers apart */
    size_t cell_count, outlier_count;
    int rounds;               /* of reweighting; it stops when no value moves */
    rc_capture_fit *captures; /* in the arena */
} rc_fit_result;

rc_status rc_fit(rc_fit_result *out, rc_arena *arena, const rc_evidence *evidence, size_t capture_count,
                 const rc_fit_params *params, rc_error *err);
