/* From the names that a user gives to what a fit is asked. */
#pragma once

#include "fit/problem.h"
#include <rigcal/refit.h>

rc_status rc_problem_from_names(rc_fit_params *out, const rc_session *session, const rc_refit_params *params,
                                rc_error *err);

/* A group's name if the set is that group, or else its first light's. */
const char *rc_light_set_name(const rc_rig *rig, rc_light_set set);
