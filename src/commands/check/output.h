/* What `check` prints. */
#pragma once

#include "commands/check/check.h"
#include "output/rows.h"

/* Tables, or JSON. The caller checks the stream. */
rc_status rc_check_report_write(const rc_sink *sink, const rc_check *check, rc_error *err);
