/* The face that the Studio's frames show. */
#pragma once

#include "capture/studio_checks.h"

/* `studio` has been settled. `mesh` may be NULL; where it lies as the frames show V, it gives the depth.
 * Fails when the frames contradict what is said of them. */
rc_status rc_face_from_solos(rc_face *out, rc_solo_findings *findings, rc_arena *arena,
                             const rc_studio *studio, const rc_mesh *mesh, rc_error *err);
