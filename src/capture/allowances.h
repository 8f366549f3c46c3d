/* What each cell holds besides its terms: the game's light, the albedo, and how each allowance would show. */
#pragma once

#include "capture/sighting.h"

/* Fills cells[footprint]. The allowances are first-order, about the lighting `likely`. `other_grade` is NULL,
 * or takes the place of the sighting's. */
rc_status rc_describe_cells(rc_cell *cells, const rc_sighting *sighting, const rc_rig *rig,
                            const rc_calibration *likely, const rc_grade *other_grade, rc_error *err);
