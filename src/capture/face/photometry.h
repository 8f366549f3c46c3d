/* Normals and albedos from frames under known lights. More lights reach a point than its normal and albedo
 * have freedoms, so the gloss and the lights' strengths can be told as well. */
#pragma once

#include "capture/face/exposure.h"

typedef struct {
    const rc_exposure *exposures;
    size_t count;
    bool has_horizons; /* without them, a caster that gives too little is taken to be in shadow */
    float albedo[3];   /* the skin's usual one, which settles what gloss leaves open; zero when not known */
    int steps;
    rc_span span;
    float *precision; /* NULL, or a map that gets that of each normal, in its least sure direction */
} rc_photometry;

/* How well the frames are explained over the skin. Each exposure's ratio of the light seen to the light
 * expected is seen / expected. */
typedef struct {
    double loss;
    double seen[RC_MAX_EXPOSURES], expected[RC_MAX_EXPOSURES];
} rc_photometry_result;

/* Improves the normals and albedos of `face` over the span, starting from those that it has. */
RC_LANES_DECLARE(void, rc_photometry_solve,
                 (rc_photometry_result * out, const rc_face *face, const rc_photometry *problem));

/* Where gloss outweighs the diffuse light, as on dark skin, normals on either side of a highlight look alike.
 * This sets each point of `take` to the best of a hundred or so, for skin of the usual albedo, with a slight
 * preference for the normals of `usual`. */
RC_LANES_DECLARE(rc_status, rc_photometry_search,
                 (const rc_face *face, const rc_photometry *problem, const float *take, float *const usual[3],
                  rc_error *err));
