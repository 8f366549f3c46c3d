/* What `rigcal pick` prints. */
#pragma once

#include "commands/pick/pick.h"
#include "output/rows.h"

/* Says where the page is, and how each capture stands. */
void rc_pick_announce(const rc_sink *sink, const char *page_path, const rc_pick *pick);
