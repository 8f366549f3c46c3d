/* Classes files (docs/series.md). */
#pragma once

#include "measure/classes.h"

typedef struct {
    rc_classes game, studio; /* the same classes in the same order */
    bool studio_placed; /* otherwise `studio` repeats `game`, which suits only frames of the game's size */
} rc_class_layout;

rc_status rc_classes_load(rc_class_layout *out, rc_arena *arena, const char *path, rc_error *err);
/* The classes that rc_classes_from_regions finds in a regions file. With `studio`, its landmarks place the
 * Studio's. */
rc_status rc_classes_load_regions(rc_class_layout *out, rc_arena *arena, const char *path, bool studio,
                                  rc_error *err);
