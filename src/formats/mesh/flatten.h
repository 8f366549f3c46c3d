/* From the pieces of a mesh file to one mesh in the rig's frame. */
#pragma once

#include "formats/mesh/import.h"

/* Fills import->mesh, with the textures of the materials that some piece uses. */
rc_status rc_import_flatten(rc_import *import, rc_error *err);
