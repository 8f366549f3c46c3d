/* Numbers in, numbers out: the gains, exposure and yaw under which the evidence's terms give the game's light
 * (docs/method.md). */
#pragma once

#include "fit/problem.h"
#include "fit/validate.h"

/* `out` lives in the arena. Also fills folds[0 .. fold_count), by capture; that count may be 0. */
rc_status rc_fit(rc_fit_result *out, rc_fold *folds, size_t fold_count, rc_arena *arena,
                 const rc_evidence *evidence, size_t capture_count, const rc_fit_params *params,
                 rc_error *err);

/* Only solves, and fills folds[RC_PLACE_FOLDS], by place. */
rc_status rc_fit_score(rc_fold *folds, const rc_evidence *evidence, size_t capture_count,
                       const rc_fit_params *params, rc_error *err);
