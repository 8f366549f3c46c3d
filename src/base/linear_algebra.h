/* What must be so before GSL or OpenBLAS is called. Linking this also turns off GSL's default error handler,
 * which aborts where rigcal expects a status. */
#pragma once

#include <rigcal/error.h>

/* Has OpenBLAS take its work buffer, or fails if there is no room: left to itself, OpenBLAS retries for ever.
 * Costs nothing after a thread's first success. */
rc_status rc_linear_algebra_prepare(rc_error *err);
