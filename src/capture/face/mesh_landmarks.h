/* Landmarks for a mesh that came without any. */
#pragma once

#include <rigcal/mesh.h>
#include <rigcal/rig.h>

/* Unless the mesh has enough of the face's five, draws it from the front and gives it those that the finder
 * is sure of. Finding none is no failure. */
rc_status rc_mesh_find_face(rc_mesh *mesh, const rc_rig *rig, rc_error *err);
