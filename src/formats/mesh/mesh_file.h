/* Meshes through Assimp: glTF, GLB and OBJ. */
#pragma once

#include <rigcal/mesh.h>

/* Applies node transforms, decodes textures, and reads the landmarks in <stem>.landmarks.json if that file
 * exists. A failure leaves nothing to release. It forks, so no other thread may be in the library meanwhile.
 */
rc_status rc_mesh_load(rc_mesh *out, const char *path, rc_error *err);
