/* The Studio's own method: each box's mean display colour is inverted, a trial frame scales every light
 * alike, and the yaw is the best of those drawn. */
#pragma once

#include "capture/survey.h"
#include "fit/problem.h"

/* `out` lives in the arena, and has no intervals. */
rc_status rc_fit_by_studio_method(rc_fit_result *out, rc_arena *arena, const rc_survey *survey,
                                  const rc_fit_params *params, rc_error *err);
