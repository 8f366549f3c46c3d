/* What `pair` prints. */
#pragma once

#include "commands/pair/pair.h"
#include "output/rows.h"

/* Tables, or JSON. The caller checks the stream. */
rc_status rc_pair_report_write(const rc_sink *sink, const rc_pair *pair, rc_error *err);
