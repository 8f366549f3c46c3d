/* What `init` prints: what it found, what is missing, and the next command. */
#pragma once

#include "commands/init/init.h"
#include "output/rows.h"

/* A table, or JSON. The caller checks the stream. */
rc_status rc_init_report_write(const rc_sink *sink, const rc_init *init, rc_error *err);
