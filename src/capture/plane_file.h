/* Reading a frame into a plane. */
#pragma once

#include "measure/plane.h"
#include <rigcal/grade.h>

typedef struct {
    rc_image *plane; /* to create, in the arena */
    rc_arena *arena;
    const char *path;
    const rc_grade *grade;
    rc_grid grid;
    double scale;      /* of the light */
    unsigned flags;    /* the RC_INVERSE_ flags that make a pixel no measurement */
    int width, height; /* that the frame must have, */
    const char *as_in; /* because this file has it */
    bool lossy;        /* set by the load */
} rc_plane_load;

#define RC_ANY_FLAG (~0U)

rc_status rc_plane_file_load(rc_plane_load *load, rc_error *err);
