/* A solved model against other models near it. */
#pragma once

#include "fit/solver.h"
#include "fit/uncertainty.h"

/* Tries each disturbance with no prior to speak of. One that is evident is left so, and the model is solved
 * again. */
rc_status rc_check_disturbances(rc_disturbance_fit *out, rc_descent *descent, rc_system *system,
                                rc_error *err);

/* Where another model's answer differs, the truth may be nearer that one, so these widen the uncertainty. */

/* For each disturbance that is likely without being evident. */
rc_status rc_allow_for_disturbances(rc_uncertainty *uncertainty, const rc_disturbance_fit *found,
                                    rc_system *system, rc_error *err);
/* Sets other_grade. */
rc_status rc_check_tones(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system, rc_error *err);
/* Sets in_luminance and colour_disagrees. */
rc_status rc_check_in_luminance(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system,
                                rc_error *err);
/* Sets `suspects`, among the lights that the system has columns for. */
rc_status rc_check_held_lights(rc_fit_result *out, rc_uncertainty *uncertainty, rc_system *system,
                               rc_error *err);
/* Sets the held-out errors and `worse`. */
rc_status rc_check_against_old(rc_fit_result *out, rc_system *system, rc_error *err);
/* Sets yaw_tried_deg and yaw_contradicted, for a yaw that is held. `freed` is solved with it free. */
rc_status rc_check_held_yaw(rc_fit_result *out, rc_uncertainty *uncertainty, const rc_system *system,
                            rc_system *freed, rc_error *err);
