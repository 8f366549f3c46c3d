/* A model's errors and their derivatives. */
#pragma once

#include "fit/model.h"

/* The shared values that have a column, in order. A row has those columns, then the capture's own, and the
 * residual last of all. */
typedef struct {
    size_t count, stride;
    int value[RC_SHARED_COUNT];
    int column[RC_SHARED_COUNT]; /* of each value; -1 without one */
} rc_columns;

/* Sets every cell's error, and the capture's level. Fills rows[residual][fitted cell][stride] with the
 * derivatives of the model's side, not yet weighted, and level_slopes[column] with those of the level. */
void rc_model_evaluate(float *rows, double *level_slopes, rc_model_capture *capture, const rc_model *model,
                       const rc_columns *columns);

/* The factors on a capture's R, G and B albedo. Their luminance is about 1. */
void rc_model_tint(double out[3], const rc_model_capture *capture);
