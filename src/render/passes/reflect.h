/* Reflections, as a pass over the finished scene-linear pictures. */
#pragma once

#include "render/passes/screen.h"

/* Whether any material of the mesh reflects at the stage's quality level. */
bool rc_reflections_wanted(const rc_stage *stage);

/* Mixes reflections into `linear` and each solo that `out` has, so that the solos still add up. */
rc_status rc_reflect(rc_rendering *out, rc_arena *arena, const rc_stage *stage, const rc_screen *screen,
                     rc_error *err);

/* Follows a ray from a point, both in the camera's frame, over the depths of the screen. True, with the
 * pixel, when it meets a surface there. `shift`, 0 to 1, staggers the steps. */
bool rc_screen_march(rc_vec2 *pixel, const rc_screen *screen, rc_vec3 from_m, rc_vec3 direction,
                     double shift);
