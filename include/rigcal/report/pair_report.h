/* What `pair` prints. */
#pragma once

#include <rigcal/jobs/pair.h>
#include <rigcal/report/rows.h>

/* Tables, or JSON. The caller checks the stream. */
rc_status rc_pair_report_write(const rc_sink *sink, const rc_pair *pair, rc_error *err);
