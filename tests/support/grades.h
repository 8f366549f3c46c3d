/* Grades for tests. */
#pragma once

#include "colour/lut.h"
#include <rigcal/grade.h>

/* Those in luts/: neutral, then the stand-ins. Ends with NULL. */
extern const char *const rc_test_grade_names[];

/* A built-in name or a file, with its encodings unstated. Like the next, it lasts until the test ends. */
const rc_grade *rc_test_grade(const char *name);
const rc_grade *rc_test_baked_grade(int edge, rc_lut_function *function, rc_encodings encodings);
/* The largest difference between two colours, in 8-bit codes. */
double rc_test_codes_apart(rc_srgb a, rc_srgb b);
