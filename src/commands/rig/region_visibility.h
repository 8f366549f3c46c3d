/* Which lights each region of a face can see. */
#pragma once

#include "render/passes/visibility.h"
#include "synth/studio_render.h"

/* At most one path. With none, the template is placed on the mesh's landmarks; a mesh without any is one
 * region. */
typedef struct {
    const char *regions; /* its game boxes are carried onto the mesh by the landmarks */
    const char *patches; /* its Studio boxes, in the shot's own picture */
    const char *template_name;
} rc_region_choice;

typedef struct {
    const char **names;
    rc_visibility *items;
    size_t count;
} rc_region_visibility;

/* The result lives in the arena. */
rc_status rc_region_visibility_measure(rc_region_visibility *out, rc_arena *arena, const rc_shot *shot,
                                       const rc_region_choice *choice, rc_error *err);
