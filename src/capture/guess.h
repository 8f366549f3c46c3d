/* A first account of a picture's lighting: enough to align it by, and to tell its skin from the rest. */
#pragma once

#include "capture/stance.h"
#include "capture/view.h"

enum { RC_GUESSED_YAWS = 24 }; /* evenly around the circle */

static inline double rc_guessed_yaw_deg(int index)
{
    return 360.0 * index / RC_GUESSED_YAWS - 180;
}

typedef struct {
    rc_calibration calibration;     /* its exposure means nothing */
    double losses[RC_GUESSED_YAWS]; /* at each yaw offset of the search */
} rc_light_guess;

typedef struct {
    const rc_face *face;
    const rc_face_view *view;
    const rc_stance *stance;
    const rc_rig *rig;
    const rc_calibration *start; /* its gains are the first guess */
} rc_guess_problem;

/* Searches every yaw, so the result does not depend on the starting table's. */
rc_status rc_light_guess_search(rc_light_guess *out, const rc_guess_problem *problem, rc_error *err);
/* Searches near the yaw that `guess` has. */
rc_status rc_light_guess_improve(rc_light_guess *guess, const rc_guess_problem *problem, rc_error *err);

/* How the luminance of a guess may be wrong, by one standard deviation: in its yaw and its gloss. */
enum { RC_DOUBT_YAW, RC_DOUBT_GLOSS, RC_GUESS_DOUBTS };

/* Fills the maps of `picture` with the face under that lighting, with its colour, gloss and softness matched
 * to the view; and those of `doubts`, unless it is NULL. */
rc_status rc_light_guess_picture(float *const picture[3], float *const *doubts,
                                 const rc_calibration *lighting, const rc_guess_problem *problem,
                                 rc_error *err);
