/* The shape that a glTF file gives a primitive before any animation. */
#pragma once

#include "formats/mesh/gltf_document.h"
#include "formats/mesh/import.h"

/* Where each node is. */
typedef struct {
    const struct aiNode *node; /* NULL for one that is not in the scene */
    struct aiMatrix4x4 transform;
} rc_gltf_place;

/* Each gives the piece vertices of its own, in the arena, where it has to move them. */
rc_status rc_gltf_morph(rc_piece *piece, rc_arena *arena, const struct aiMesh *mesh, rc_json weights,
                        rc_error *err);
/* The joints place a skinned piece; its own node does not. */
rc_status rc_gltf_skin(rc_piece *piece, rc_arena *arena, const struct aiMesh *mesh, rc_json skin,
                       const rc_gltf_place *places, rc_error *err);
