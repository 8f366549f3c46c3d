/* Where the evidence contradicts what the session states. Each makes the verdict poor. */
#pragma once

#include <rigcal/refit.h>

rc_status rc_refit_find_contradictions(rc_refit *refit, rc_error *err);
