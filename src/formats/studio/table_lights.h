/* The lights that a table may name. The Studio has one table for both of its rigs, so those are a rig's own,
 * and then the one that only the female rig has. A calibration holds that one's gain after the rig's. */
#pragma once

#include <rigcal/rig.h>

typedef struct {
    const char *names[RC_MAX_LIGHTS + 1]; /* borrowed from the rig; ends with NULL */
    size_t count;
} rc_table_lights;

rc_table_lights rc_table_lights_of(const rc_rig *rig);
/* Ignores letter case; fails with a suggestion. */
rc_status rc_table_find_light(size_t *index, const rc_table_lights *lights, const char *name, rc_error *err);
/* All but `fitted`. */
bool rc_calibration_same_values(const rc_calibration *a, const rc_calibration *b);
