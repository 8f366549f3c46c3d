/* Meshes: glTF, GLB and OBJ (docs/meshes.md). */
#pragma once

#include <rigcal/mesh.h>

/* Applies node transforms, default morph weights and skins, decodes textures, and reads the landmarks in
 * <stem>.landmarks.json if that file exists. A failure leaves nothing to release. */
rc_status rc_mesh_load(rc_mesh *out, const char *path, rc_error *err);
