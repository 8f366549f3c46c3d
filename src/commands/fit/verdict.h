/* Whether a refit's table can be stood behind, why not, and what would help. */
#pragma once

#include <rigcal/refit.h>

/* Sets the verdict, its causes and the summary. */
rc_status rc_refit_judge(rc_refit *refit, rc_error *err);

/* Neither poor nor at odds with `--expect`: only such a table goes into the Studio's source. */
bool rc_refit_stands(const rc_refit *refit);
