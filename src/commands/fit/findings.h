/* From the cells' errors to the regions that a person knows by name. */
#pragma once

#include <rigcal/refit.h>

/* Sets the refit's regions and outliers. */
rc_status rc_refit_list_findings(rc_refit *refit, rc_error *err);
