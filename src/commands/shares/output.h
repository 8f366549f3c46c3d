/* Each region's light, split by lamp. */
#pragma once

#include "capture/survey.h"
#include "output/rows.h"

/* `survey` was made with shares_only. */
rc_status rc_shares_write(const rc_sink *sink, const rc_survey *survey, const rc_evidence *evidence,
                          rc_error *err);
