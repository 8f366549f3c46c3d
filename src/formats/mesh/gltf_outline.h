/* The glTF document that Assimp is given: the part of the file that is drawn, checked, and nothing else.
 * Assimp fails on much that is valid and never needed, such as animations and unused morph targets.
 *
 * Nodes and images are named by their index. A primitive has its material's coordinates as TEXCOORD_0. */
#pragma once

#include "formats/mesh/gltf_document.h"
#include "formats/mesh/import.h"

/* Sets the import's materials, the last being for primitives that name none, and has Assimp read the scene.
 * `binary` is a GLB's second chunk, or empty. */
rc_status rc_gltf_import_outline(rc_import *import, const rc_gltf *file, rc_bytes binary, rc_error *err);
