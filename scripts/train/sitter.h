/* A sitter: the built-in head with another shape, complexion, makeup and hair. While she is made, her mesh is
 * in face space: millimetres from between the eyes, with x to her right, y up and z forward. */
#pragma once

#include "plate.h"

typedef struct {
    rc_mesh mesh; /* with colours, and room for hair */
    rc_vec3 marks[RC_FACE_LANDMARK_COUNT];
    uint32_t lock_material;
} rc_sitter;

enum { RC_MAX_LOCKS = 260, RC_LOCK_JOINTS = 14 };

bool rc_material_is(const rc_material *material, const char *name);

/* Leaves her in the rig's frame. She borrows the head's textures; release her mesh's arena even on failure.
 * `unwrapped` lays her skin flat, as in a texture. */
rc_status rc_sitter_make(rc_sitter *out, const rc_mesh *head, bool unwrapped, rc_random *random,
                         rc_error *err);

/* Its steps, in order. */
void rc_sitter_paint(rc_sitter *sitter, rc_random *random);
void rc_sitter_add_hair(rc_sitter *sitter, rc_random *random);
void rc_sitter_reshape(rc_sitter *sitter, rc_random *random);
