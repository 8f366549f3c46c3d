/* A refit as one self-contained HTML page. */
#pragma once

#include "commands/fit/compare.h"
#include "commands/fit/report/review.h"

/* `comparison` may be NULL. The caller checks the stream. */
rc_status rc_fit_write_page(FILE *stream, const rc_refit *refit, const rc_review *review,
                            const rc_comparison *comparison, rc_error *err);
