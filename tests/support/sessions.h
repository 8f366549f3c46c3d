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
