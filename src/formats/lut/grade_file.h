/* Opening a LUT as a grade. */
#pragma once

#include "colour/lut.h"
#include <rigcal/grade.h>

/* True for a name that needs no file, such as "neutral". */
bool rc_grade_is_built_in(const char *name);

/* rc_grade_load for a LUT that has been read already, which it takes over, also on failure. */
rc_status rc_grade_from_lut(rc_grade **out, rc_lut *lut, const char *name, rc_encodings encodings,
                            rc_error *err);
