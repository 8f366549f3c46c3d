/* Writing a mesh as Wavefront OBJ. */
#pragma once

#include <rigcal/mesh.h>

/* Writes <stem>.obj, <stem>.mtl, <stem>.landmarks.json and a <stem>-<material>.png for each texture into
 * `folder`. Materials' names must do as parts of file names. A texture with holes also gets a
 * <stem>-<material>-opacity.png. Vertex colours are left out. */
rc_status rc_mesh_save_obj(const char *folder, const char *stem, const rc_mesh *mesh, rc_error *err);
