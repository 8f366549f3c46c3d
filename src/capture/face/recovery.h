/* A face on its way from the Studio's frames, and the frames that it is solved against. */
#pragma once

#include "capture/face/photometry.h"
#include "capture/face/symmetry.h"
#include "capture/studio.h"

/* What is tried, is tried on one run of points in so many. */
enum { RC_SAMPLE_STEP = 13 };

typedef struct {
    const rc_studio *studio;
    rc_face *face;
    rc_vec2 *landmarks_px;       /* on the grid */
    rc_face_lighting *lightings; /* of the solos, then of each frame of every light */
    rc_exposure exposures[RC_MAX_EXPOSURES];
    size_t solo_count, count;
    bool has_horizons;
    float albedo[3];        /* the skin's usual one; zero until it is found */
    float *usual_normal[3]; /* those that the face began with */
    float *precision;       /* of each normal, as last solved */
    rc_symmetry symmetry;   /* where the solos are frontal */
    rc_arena scratch;
} rc_recovery;

/* Makes the solos the only exposures. A light from behind shows only at the edges, where hair may hide it,
 * and is left out. */
void rc_recovery_list_solos(rc_recovery *r);
/* The part of the solos' light on the skin that the grade leaves open. */
double rc_recovery_slack(const rc_recovery *r);
/* The trial frames that are furthest to each side light the parts that the solos leave dark. Where the solos
 * are dim, those between are needed too. */
void rc_recovery_add_trials(rc_recovery *r, bool dim);

/* Improves the normals and albedos of `face` against every exposure. */
rc_photometry_result rc_recovery_solve(const rc_recovery *r, const rc_face *face, int steps, rc_span span);
/* Sets `albedo` from the points of `take`. */
void rc_recovery_find_albedo(rc_recovery *r, const float *take);
/* A few rows give the skin's usual albedo, and a search with that gives each normal roughly. */
rc_status rc_recovery_start_normals(rc_recovery *r, rc_error *err);

/* Chooses the normals of the points of `take` afresh, against every exposure. */
rc_status rc_recovery_search_normals(const rc_recovery *r, const float *take, rc_error *err);
/* Makes each normal the mean of those about it and about its twin, each weighted by its precision. */
rc_status rc_recovery_pool_normals(rc_recovery *r, rc_error *err);
rc_status rc_face_smooth_normals(const rc_face *face, double sigma_mm, rc_error *err);
