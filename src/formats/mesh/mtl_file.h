/* The material libraries of an OBJ file. */
#pragma once

#include "formats/mesh/import.h"

/* Zeroed, it is empty. It lives in the import's arena. */
typedef struct {
    struct rc_mtl_entry *newest;
    size_t count;
} rc_mtl_library;

/* Adds the materials of the files that a `mtllib` line names, and may overwrite `names`. */
rc_status rc_mtl_read(rc_mtl_library *library, rc_import *import, char *names, rc_error *err);
/* Sets the import's materials: a plain one, then the library's. An albedo that is not stated is NaN. */
rc_status rc_mtl_list(rc_import *import, const rc_mtl_library *library, rc_error *err);
/* The index of a material in that list, or 0. */
size_t rc_mtl_find(const rc_import *import, const char *name);
