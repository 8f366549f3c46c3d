/* A fitted shadow strength and its evidence. */
#pragma once

#include <rigcal/jobs/shadow_strength.h>
#include <rigcal/report/rows.h>

/* The caller checks the stream. */
void rc_strength_report_write(const rc_sink *sink, const rc_shot *shot, const rc_strength_fit *fit);
