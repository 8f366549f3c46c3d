/* Errors on cells that a fit has not seen. */
#pragma once

#include "fit/fit.h"

/* Which cells a fold holds out. */
typedef enum {
    RC_FOLD_BY_CAPTURE, /* captures whose index, modulo the count of folds, is the fold's */
    RC_FOLD_BY_PLACE    /* patches of the face some centimetres wide, the same in every capture */
} rc_fold_rule;

typedef struct {
    rc_calibration calibration; /* fitted to the rest */
    double error; /* the mean size of the held-out cells' errors in log luminance; NaN with none */
} rc_fold;

typedef struct {
    size_t count;
    rc_fold_rule rule;
    const rc_evidence *evidence;
    size_t capture_count;
    const rc_fit_params *params;
    const rc_fit_result
        *whole; /* NULL, or the fit to every cell: folds then start from it, and keep its turns */
} rc_validation;

/* Fits once for each of folds[0 .. count), in parallel. */
rc_status rc_fit_folds(rc_fold *folds, const rc_validation *validation, rc_error *err);
