/* Patch files (docs/regions.md). */
#pragma once

#include "measure/patch_set.h"

/* The set lives in the arena and holds at least one patch. rc_patch_set_resolve gives its pixels. */
rc_status rc_patch_set_load(rc_patch_set *out, rc_arena *arena, const char *path, rc_error *err);
