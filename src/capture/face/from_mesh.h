/* The face of a mesh, or of the built-in head. */
#pragma once

#include "capture/face/face.h"

/* False unless the mesh has at least three of the five; the rest are guessed. */
bool rc_mesh_face_landmarks(rc_mesh_landmark out[RC_FACE_LANDMARK_COUNT], const rc_mesh *mesh);

/* Sets the positions, normals, albedos, `present` and roughness from what the face's camera sees. */
rc_status rc_face_draw_mesh(rc_face *face, const rc_mesh *mesh, rc_error *err);

/* Seen from the front. A mesh with no albedo is taken for someone else's head, in any pose. `name` is for
 * messages. */
rc_status rc_face_from_mesh(rc_face *out, rc_arena *arena, const rc_mesh *mesh, const char *name,
                            const rc_rig *rig, rc_error *err);
rc_status rc_face_from_head(rc_face *out, rc_arena *arena, const rc_rig *rig, rc_error *err);
