/* Rig files (docs/rigs.md). */
#pragma once

#include <rigcal/rig.h>
#include <stdio.h>

/* "female", "male", a built-in setup (docs/setups.md) or a path. */
rc_status rc_rig_load(rc_rig *out, const char *name, rc_error *err);
/* For a rig of spots alone, as the game has. The caller checks the stream. */
void rc_rig_write(FILE *stream, const rc_rig *rig);
