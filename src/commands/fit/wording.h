/* Adding sentences to a refit. Past the room that it has, they are dropped. */
#pragma once

#include <rigcal/refit.h>

rc_status rc_refit_note(rc_refit *refit, rc_error *err, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* `why` and `cure` live in the refit's arena, and are NULL when it had no room. Lowers the verdict to the
 * cause's. */
rc_status rc_refit_add_cause(rc_refit *refit, rc_cause cause, rc_error *err);

/* Their names with commas between, in the refit's arena. */
const char *rc_refit_list_lights(rc_refit *refit, rc_light_set set);

/* A sentence in the arena of the `refit` that is in scope. */
#define WORDS(...) rc_arena_printf(&refit->arena, __VA_ARGS__)

/* What to run in the Studio's projects/xf-studio/authoring for the frames that a fit wants. */
#define RC_STUDIO_COMMAND "tools/creator-light-look.ts --page face --solo --yaws -40,-30,-20,-10,0,10,20,30"
