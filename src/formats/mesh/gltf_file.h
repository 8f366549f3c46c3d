/* glTF 2.0, as JSON or as GLB. */
#pragma once

#include "formats/mesh/import.h"

/* Borrows nothing from `bytes`. */
rc_status rc_gltf_read(rc_import *import, rc_bytes bytes, rc_error *err);
