/* Opening a LUT as a grade. */
#pragma once

#include <rigcal/grade.h>

/* True for a name that needs no file, such as "neutral". */
bool rc_grade_is_built_in(const char *name);

/* A built-in name or a LUT file of any form. With unstated encodings, a LUT that plainly is not LogC3 to
 * linear is refused. On success the caller owns *out and releases it with rc_grade_free; on failure *out is
 * NULL. */
rc_status rc_grade_load(rc_grade **out, const char *name, rc_encodings encodings, rc_error *err);
/* The same for a LUT that has been read already, which it takes over, also on failure. */
rc_status rc_grade_from_lut(rc_grade **out, rc_lut *lut, const char *name, rc_encodings encodings,
                            rc_error *err);
