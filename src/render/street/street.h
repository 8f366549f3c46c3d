/* The built-in prelit scene: a street at night, with figures, a car, lamps, a wet road and a shop window. */
#pragma once

#include <rigcal/mesh.h>
#include <rigcal/rig.h>

/* Runs along Z, with the road at Y = 0. The rig's lamps that light objects only are baked into the world, and
 * those above 3 m get a post. A failure leaves nothing to release. */
rc_status rc_street_build(rc_mesh *out, const rc_rig *rig, rc_error *err);
