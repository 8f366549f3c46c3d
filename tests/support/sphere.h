/* Evidence with a planted answer: two captures of a Lambert sphere in the female rig, whose light is known in
 * closed form. It lasts until the test ends. */
#pragma once

#include "support/support.h"

#include "fit/problem.h"

enum { RC_SPHERE_SIDE = 12, RC_SPHERE_CELLS = RC_SPHERE_SIDE * RC_SPHERE_SIDE };
/* Lights, by their places in the rig. The four fills follow each other. */
enum { RC_MAIN_FACE = 0, RC_MAIN_FEET = 4, RC_FILL_UPPER = 5, RC_HIGHLIGHT_RIGHT = 9 };

typedef struct {
    rc_arena arena;
    rc_rig rig;
    rc_calibration planted;
    rc_fit_params params;    /* the key and the fills are free, from no table */
    rc_evidence evidence[2]; /* at turns of 0° and 20°, which are known exactly; yaws reach to ±30° */
} rc_test_sphere;

/* Plants these, a key of 1.5 and an exposure of 0.8, and observes both captures. */
void rc_test_sphere_plant(rc_test_sphere *sphere, double fills, double highlight, double yaw_deg);
/* Sets the game's side of a capture, under `planted`, with skin of this tint. */
void rc_test_sphere_observe(rc_test_sphere *sphere, size_t capture, const double tint[3]);

/* Over both captures, for an index below 2 RC_SPHERE_CELLS. */
static inline rc_cell *rc_test_sphere_cell(const rc_test_sphere *sphere, size_t index)
{
    return &sphere->evidence[index / RC_SPHERE_CELLS].cells[index % RC_SPHERE_CELLS];
}
