/* Inside a grade. Every one is three stages: each scene channel to a place along an axis of the cube, the
 * cube, and each output channel to the display. Only the middle one mixes channels. */
#pragma once

#include "colour/lattice.h"

#include <rigcal/colour/grade.h>

struct rc_grade {
    rc_lut lut; /* always with a cube */
    rc_encodings encodings;
    double darkest[3], brightest[3]; /* the places that scene light from zero upward reaches */
    /* For each 8-bit code: the cube's output that shows it, that output's change per code, and the place
     * where the grey axis first gives it. The last entry repeats, for interpolation. */
    float output[257], output_per_code[257], grey_place[3][257];
};

double rc_place_from_scene(const rc_grade *grade, int channel, double scene);
/* The darkest light that gets there; never negative. */
double rc_scene_from_place(const rc_grade *grade, int channel, double place);
/* Between the cube's output and sRGB on 0 to 255. */
double rc_output_from_code(const rc_grade *grade, double code);
double rc_code_from_output(const rc_grade *grade, double output);
