/* Second opinions on a solved model. Each fits it again another way, and widens the uncertainty by what that
 * changes. */
#pragma once

#include "fit/uncertainty.h"

/* Without colour. Where the two differ, the model is wrong for one of them. */
rc_status rc_check_in_luminance(rc_fit_result *out, rc_uncertainty *uncertainty, const rc_model *model,
                                rc_arena *arena, rc_error *err);
/* With the held lights free too. If one of them is wrong, the free ones have been bent to make up for it. */
rc_status rc_check_held_lights(rc_fit_result *out, rc_uncertainty *uncertainty, const rc_model *model,
                               rc_arena *arena, rc_error *err);
