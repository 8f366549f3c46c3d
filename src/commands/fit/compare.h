/* Rival models of the game's lighting, ranked by their error on cells that they were not fitted to. */
#pragma once

#include <rigcal/refit.h>

typedef struct {
    const char *name;
    double error;     /* the mean size of the held-out errors in log luminance */
    double behind;    /* the best model's error, */
    double behind_sd; /* and the standard error of that, over the folds */
    bool tied;        /* the data cannot tell it from the best */
} rc_rival;

typedef struct rc_comparison {
    rc_rival *rivals; /* best first */
    size_t count;
    const char *summary;
} rc_comparison;

/* `luts` are candidates for the game's grade. The result lives in the refit's arena. */
rc_status rc_refit_compare(rc_comparison *out, rc_refit *refit, rc_names luts, rc_error *err);
