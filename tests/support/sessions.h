/* Capture sessions for tests of the commands that read them. */
#pragma once

#include "support/support.h"

/* Makes the session "s" in the working folder, small, with these further options for `rigcal synth`. */
void rc_test_synth(const char *options);
/* Copies the shipped example to "s". */
void rc_test_copy_example(void);
/* Rewrites a JSON file through a jq filter, which holds no apostrophe. */
void rc_test_edit(const char *path, const char *filter);
/* The JSON of `rigcal fit s` with these options. */
const cJSON *rc_test_fit(const char *options);
/* Every interval of that JSON holds the value in s/truth.json, and the key, the fills and the yaw have one.
 */
void rc_test_assert_intervals_hold(const cJSON *fit);

/* The largest errors allowed: three fractions, and degrees. */
typedef struct {
    double key, fills, exposure, yaw_deg;
} rc_test_limits;

/* rc_test_fit, whose table must be that near s/truth.json. */
const cJSON *rc_test_assert_recovered(const char *options, rc_test_limits within);
