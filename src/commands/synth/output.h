/* What a synthetic session holds. */
#pragma once

#include "output/rows.h"
#include <rigcal/synth.h>

/* The caller checks the stream. */
void rc_synth_report_write(const rc_sink *sink, const rc_synth_params *params,
                           const rc_synth_result *planted);
