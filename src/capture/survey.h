/* From the files of a capture session to what the fit works on: cells, the game's light in each, and their
 * shares. */
#pragma once

#include "base/parallel.h"
#include "fit/fit.h"
#include "fit/pose.h"
#include "measure/refine.h"
#include <rigcal/render.h>
#include <rigcal/session.h>

typedef enum { RC_CASTERS_STUDIO, RC_CASTERS_ALL, RC_CASTERS_NONE } rc_casters;

/* One reading of how the game lights and grades its frames. Zeroed, it is the Studio's. */
typedef struct {
    rc_switches switches;
    rc_casters casters; /* these two need a mesh */
    rc_quality quality;
    const char *game_lut; /* in place of each capture's */
} rc_reading;

typedef struct {
    const char *mesh;         /* sets the Studio's frames aside */
    rc_encodings encodings;   /* where stated, in place of the session's */
    bool boxes;               /* fit the named boxes, not the mask */
    bool shares_only;         /* the named boxes whole, at the solos' yaw, as the solos show them */
    double near_yaw_deg;      /* NaN, or a yawOffset known already: a mesh is then drawn only close to it */
    const rc_reading *rivals; /* to measure as well, on the same cells */
    size_t rival_count;
    rc_progress progress;
} rc_survey_params;

#define RC_SURVEY_DEFAULTS                                                                                   \
    {                                                                                                        \
        .encodings = RC_ENCODINGS_UNSTATED, .near_yaw_deg = NAN                                              \
    }

/* The LUTs' encodings: those of `params` where stated, else the session's. */
rc_encodings rc_survey_encodings(const rc_session *session, const rc_survey_params *params);

typedef enum { RC_YAW_FROM_NORMALS, RC_YAW_FROM_SOLOS, RC_YAW_FROM_MESH } rc_yaw_source;

/* Where a cell is. */
typedef struct {
    rc_box box;         /* in the game frame */
    const char *region; /* the named box that it is or lies in; NULL for none */
} rc_cell_place;

typedef struct {
    const rc_capture *capture;
    rc_regions regions;
    int width, height; /* of the game frame */
    bool lossy;        /* some frame is a JPEG */
    /* The first `region_count` cells are the named boxes, strands and all, and are only reported; the rest
     * are fitted. */
    rc_cell_place *places;
    size_t region_count;
    rc_affine studio_from_game;
    rc_refinement refinement;
    double px_per_mm; /* in the game frame */
    double solo_yaw_deg;
    double solo_mismatch; /* of their strengths with rendered_with, as rc_surface_mismatch gives it */
    size_t trial_count;   /* of other yaws that the Studio drew */
    rc_yaw_source yaw_source;
    double turn_seen_deg; /* how much further to her right the game views V from: a turn of hers, or a
                             sidestep of the camera */
    bool has_pose;
    rc_pose pose;     /* with a mesh: the camera as solved from the landmarks alone */
    rc_camera camera; /* of the Studio's frames, or the one that the mesh is drawn through */
    double strand_fraction, flagged_fraction; /* of the skin's pixels */
} rc_capture_survey;

typedef struct {
    rc_arena arena;
    size_t capture_count;
    rc_capture_survey *surveys; /* [capture] */
    /* [1 + rival_count][capture], the Studio's reading first. Where the frames cannot give a rival, its
     * `cells` are NULL. */
    rc_evidence *evidence;
    const char **inputs; /* every file that was read */
    size_t input_count;
} rc_survey;

/* `session` is borrowed until rc_survey_free. A failure leaves nothing to release. */
rc_status rc_survey_session(rc_survey *out, const rc_session *session, const rc_survey_params *params,
                            rc_error *err);
void rc_survey_free(rc_survey *survey);

/* The camera whose pixels are those of a grid on its frames. */
rc_camera rc_camera_on_grid(const rc_camera *camera, rc_grid grid);
