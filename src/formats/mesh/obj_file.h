/* Wavefront OBJ. */
#pragma once

#include "formats/mesh/import.h"

/* Overwrites `text`, and borrows nothing from it. */
rc_status rc_obj_read(rc_import *import, rc_bytes text, rc_error *err);
