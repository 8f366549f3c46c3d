/* Pictures that rigcal does not read. */
#pragma once

#include <rigcal/error.h>
#include <stdbool.h>
#include <stdio.h>

/* Names the format from the start of `file`, where it can, and says what to do. */
rc_status rc_fail_other_format(FILE *file, bool is_texture, rc_error *err);
