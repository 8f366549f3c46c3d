/* The texels of a mesh's materials. */
#pragma once

#include "formats/mesh/import.h"

/* The textures decoded so far, which materials often share. NULL is none. */
typedef struct rc_texture_cache rc_texture_cache;

/* Fills `out`, whose wrap modes it keeps, in the mesh's arena. The alpha is opaque where the material has no
 * cutoff. Leaves `out` alone for a material that names no image. */
rc_status rc_texture_load(rc_texture *out, bool *has_holes, rc_texture_cache **cache, rc_import *import,
                          const rc_material_source *source, rc_error *err);
