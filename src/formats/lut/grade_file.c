#include "formats/lut/grade_file.h"

#include "colour/grade.h"
#include "colour/inspection.h"
#include "formats/lut/lut_file.h"

bool rc_grade_is_built_in(const char *name)
{
    return rc_lut_built_in_index(name) >= 0;
}

rc_status rc_grade_from_lut(rc_grade **out, rc_lut *lut, const char *name, rc_encodings encodings,
                            rc_error *err)
{
    rc_status status = rc_grade_create(out, lut, encodings, err);
    if (status == RC_OK)
        status = rc_grade_check_encodings(*out, encodings, err);
    if (status != RC_OK) {
        rc_error_prefix(err, "%s", name);
        rc_grade_free(*out);
        *out = NULL;
    }
    return status;
}

rc_status rc_grade_load(rc_grade **out, const char *name, rc_encodings encodings, rc_error *err)
{
    *out = NULL;
    rc_lut lut;
    RC_TRY(rc_lut_load(&lut, NULL, name, err));
    return rc_grade_from_lut(out, &lut, name, encodings, err);
}
