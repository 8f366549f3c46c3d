/* glTF's materials, from the document: Assimp cannot tell an empty one from one that states the defaults, and
 * alters texture transforms. */
#pragma once

#include "formats/mesh/gltf_document.h"
#include "formats/mesh/import.h"

/* What a material asks of the geometry. */
typedef struct {
    int uv_set;           /* the n of TEXCOORD_n, or -1 without a texture */
    bool ignores_colours; /* COLOR_0 is not a colour */
} rc_gltf_material_use;

/* `embedded` has room for each image of the file, and is filled once Assimp has read them. */
rc_status rc_gltf_read_material(rc_material_source *out, rc_gltf_material_use *use, rc_import *import,
                                const rc_gltf *file, rc_json material, const rc_bytes *embedded,
                                rc_error *err);
