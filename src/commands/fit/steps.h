/* The parts of a refit. */
#pragma once

#include "commands/fit/refit.h"

/* problem.c: what is free and what is held, from the names given. */
rc_status rc_problem_from_names(rc_fit_params *out, const rc_session *session, const rc_refit_params *params,
                                rc_error *err);
/* studio_method.c: measures the boxes again as the Studio's scripts do, and sets the problem to match. */
rc_status rc_refit_use_studio_method(rc_refit *refit, rc_error *err);
/* findings.c: the regions' errors and the outliers. */
rc_status rc_refit_list_findings(rc_refit *refit, rc_error *err);
/* advice.c: the verdict and the notes. */
rc_status rc_refit_advise(rc_refit *refit, rc_error *err);
