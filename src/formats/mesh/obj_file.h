/* Wavefront OBJ. */
#pragma once

#include "formats/mesh/import.h"

/* Cuts up `bytes`, from which the pieces borrow their names. */
rc_status rc_obj_read(rc_import *import, rc_bytes bytes, rc_error *err);
