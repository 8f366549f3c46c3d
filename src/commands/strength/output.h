/* A fitted shadow strength and its evidence. */
#pragma once

#include "commands/strength/shadow_strength.h"
#include "output/rows.h"

/* The caller checks the stream. */
void rc_strength_report_write(const rc_sink *sink, const rc_shot *shot, const rc_strength_fit *fit);
