/* Patch template files (docs/regions.md). */
#pragma once

#include "measure/template.h"

/* "face", "hair" or a path. The template lives in the arena. */
rc_status rc_template_load(rc_template *out, rc_arena *arena, const char *name, rc_error *err);
