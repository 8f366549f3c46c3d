/* What a person needs, beyond its numbers, to judge a refit. The refit's results are only read. */
#pragma once

#include "commands/fit/report/portrait.h"
#include "fit/yaw_profile.h"
#include <rigcal/refit.h>

enum { RC_MAX_PORTRAITS = 4 };

typedef struct rc_review {
    rc_portrait portraits[RC_MAX_PORTRAITS]; /* of the captures with the largest errors, worst first */
    size_t portrait_count;
    double capture_rms[RC_MAX_CAPTURES]; /* of the fitted cells' errors afterwards, outliers too */
    rc_yaw_profile yaw_profile;
    rc_sha256 *hashes; /* of the survey's inputs */
} rc_review;

/* The result lives in the refit's arena. */
rc_status rc_refit_review(rc_review *out, rc_refit *refit, rc_error *err);
