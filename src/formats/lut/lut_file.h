/* LUT files: XLUT, WolvenKit JSON, DDS volumes and .cube, told apart by their content. */
#pragma once

#include "colour/lut.h"
#include <rigcal/grade.h>

/* A built-in name or a file. `form`, which may be NULL, receives a few static words on what it was. Release
 * *out with rc_lut_free; a failure leaves nothing to release. */
rc_status rc_lut_load(rc_lut *out, const char **form, const char *name, rc_error *err);

typedef enum {
    RC_LUT_FILE_XLUT, /* holds only a plain cube; see rc_lut_is_plain */
    RC_LUT_FILE_CUBE
} rc_lut_file_type;

/* By the extension: .bin, .xlut or .cube. */
rc_status rc_lut_file_type_of(rc_lut_file_type *out, const char *path, rc_error *err);
rc_status rc_lut_save(const char *path, const rc_lut *lut, rc_error *err);
