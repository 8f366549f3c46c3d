/* The built-in head: a bust with hair and a painted skin, made from a seed. */
#pragma once

#include <rigcal/scene/mesh.h>

/* Faces -Z with its eyes about 18 mm above `head_slot_m`, and has the landmarks eye_right, eye_left,
 * nose_tip, mouth and chin. The seed varies its proportions and colouring. A failure leaves nothing to
 * release. */
rc_status rc_head_build(rc_mesh *out, uint64_t seed, rc_vec3 head_slot_m, rc_error *err);
