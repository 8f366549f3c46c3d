/* What `check` prints. */
#pragma once

#include <rigcal/jobs/check.h>
#include <rigcal/report/rows.h>

/* Tables, or JSON. The caller checks the stream. */
rc_status rc_check_report_write(const rc_sink *sink, const rc_check *check, rc_error *err);
