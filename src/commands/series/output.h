/* What `rigcal series` prints (docs/series.md). */
#pragma once

#include "commands/series/series.h"
#include "output/rows.h"

/* These three print a table or one JSON object. */
rc_status rc_steady_report_write(const rc_sink *sink, const rc_series *series, double limit_percent,
                                 rc_error *err);
rc_status rc_match_report_write(const rc_sink *sink, const rc_series *series, double limit_codes,
                                rc_error *err);
rc_status rc_ambient_report_write(const rc_sink *sink, const rc_ambient_bounds *bounds,
                                  const rc_ambient_params *params, rc_error *err);

/* These two print rows. `studio` is NULL, or has a frame for each rung. */
rc_status rc_ladder_report_write(const rc_sink *sink, const rc_series *game, const rc_series *studio,
                                 rc_error *err);
rc_status rc_profile_report_write(const rc_sink *sink, const rc_profile *profiles, size_t count,
                                  rc_error *err);
