/* Errors on cells that a fit has not seen. */
#pragma once

#include "fit/system.h"
#include <rigcal/refit.h>

/* Which cells a fold holds out. */
typedef enum {
    RC_FOLD_BY_CAPTURE, /* captures whose index, modulo the count of folds, is the fold's */
    RC_FOLD_BY_PLACE    /* patches of the face some centimetres wide, the same in every capture */
} rc_fold_rule;

enum { RC_PLACE_FOLDS = 7 };

/* Each fold is one linear step from the fit to every cell; but those of a few captures are solved anew, which
 * leaves the model at the last. */
rc_status rc_system_folds(rc_fold *folds, size_t count, rc_fold_rule rule, rc_system *system,
                          const rc_priors *priors, rc_error *err);

/* The mean of b's errors less a's over RC_PLACE_FOLDS, with its standard error. */
typedef struct {
    double mean, sd;
    bool telling; /* beyond chance, and large enough to see */
} rc_fold_gap;

rc_fold_gap rc_folds_compare(const rc_fold *a, const rc_fold *b);
/* Their mean error. NaN when fewer than two held out any cell. */
double rc_folds_error(const rc_fold *folds);
