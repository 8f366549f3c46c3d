/* A solved model against other models near it. */
#pragma once

#include "fit/solver.h"
#include "fit/uncertainty.h"

/* Tries each disturbance with no prior to speak of. One that is evident is left so, and the model is solved
 * again. */
rc_status rc_check_disturbances(rc_disturbance_fit *out, rc_descent *descent, rc_system *system,
                                rc_error *err);

/* Where another model's answer differs, the truth may be nearer that one, so these widen the uncertainty. */

/* Tries each disturbance that is likely without being evident, other tones, luminance alone, and the held
 * lights that the system has columns for. Sets other_grade, in_luminance, colour_disagrees and `suspects`. */
rc_status rc_check_nearby_models(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system,
                                 rc_error *err);
/* Sets the held-out errors and `worse`. */
rc_status rc_check_against_old(rc_fit_result *out, rc_system *system, rc_error *err);
/* Sets yaw_tried_deg and yaw_contradicted, for a yaw that is held. `freed` is solved with it free. */
rc_status rc_check_held_yaw(rc_fit_result *out, rc_uncertainty *uncertainty, const rc_system *system,
                            rc_system *freed, rc_error *err);
