/* Whether a refit's table can be stood behind, why not, and what would help. */
#pragma once

#include <rigcal/refit.h>

/* Sets the verdict, its causes and the summary. */
rc_status rc_refit_judge(rc_refit *refit, rc_error *err);
