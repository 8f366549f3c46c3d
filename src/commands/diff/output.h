/* Two calibrations side by side, and each region's light under both. */
#pragma once

#include "commands/diff/diff.h"
#include "output/rows.h"

rc_status rc_diff_write(const rc_sink *sink, const rc_diff *diff, rc_error *err);
