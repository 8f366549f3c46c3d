#include <rigcal/formats/file.h>
#include <rigcal/formats/grade_file.h>
#include <string.h>

bool rc_grade_is_built_in(const char *name)
{
    return rc_lut_built_in_index(name) >= 0;
}

static rc_status read_xlut(rc_lut *lut, FILE *stream, rc_error *err)
{
    uint32_t header[4];
    if (fread(header, sizeof header, 1, stream) != 1 || memcmp(header, "XLUT", 4) != 0)
        return rc_fail(err, RC_ERR_FORMAT, "not an XLUT file");
    RC_TRY(rc_lut_add_cube(lut, header[2], err));
    if (fread(lut->cube.nodes, sizeof *lut->cube.nodes, rc_lut_cube_nodes(lut), stream) !=
        rc_lut_cube_nodes(lut))
        return rc_fail(err, RC_ERR_FORMAT, "the file is truncated");
    return RC_OK;
}

rc_status rc_grade_load(rc_grade **out, const char *name, rc_encodings encodings, rc_error *err)
{
    *out = NULL;
    rc_lut lut = {0};
    if (rc_grade_is_built_in(name)) {
        RC_TRY(rc_lut_built_in(&lut, rc_lut_built_in_index(name), err));
        return rc_grade_create(out, &lut, encodings, err);
    }
    FILE *stream = NULL;
    RC_TRY(rc_file_open(&stream, name, err));
    const rc_status status = read_xlut(&lut, stream, err);
    fclose(stream);
    if (status == RC_OK)
        return rc_grade_create(out, &lut, encodings, err);
    rc_lut_free(&lut);
    rc_error_prefix(err, "%s", name);
    return status;
}
