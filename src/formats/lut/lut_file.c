#include "formats/lut/lut_file.h"

#include "base/text.h"
#include "formats/lut/lut_source.h"
#include "os/stream.h"
#include <errno.h>
#include <string.h>

rc_status rc_lut_source_refill(rc_lut_source *source, rc_error *err)
{
    const size_t kept = source->end - source->next;
    memmove(source->buffer, source->buffer + source->next, kept);
    source->next = 0;
    source->end = kept + fread(source->buffer + kept, 1, RC_LUT_BUFFER_SIZE - kept, source->stream);
    source->buffer[source->end] = '\0';
    if (ferror(source->stream))
        return rc_fail(err, RC_ERR_IO, "%s: cannot read: %s", source->path, strerror(errno));
    return RC_OK;
}

static bool begins(const rc_lut_source *source, const char *magic)
{
    return strncmp(source->buffer, magic, strlen(magic)) == 0;
}

#define FORMS_READ "rigcal reads XLUT, WolvenKit JSON, DDS volumes and .cube"

/* The name of a LUT format that is not read, from how the file begins or else from its extension; or NULL. */
static const char *other_format(const rc_lut_source *source)
{
    static const struct {
        const char *name, *extension, *start;
    } formats[] = {
        {".3dl (Autodesk Lustre or Flame)", ".3dl", "3DMESH"},
        {".csp (cineSpace)", ".csp", "CSPLUT"},
        {".spi3d (Sony Imageworks)", ".spi3d", "SPILUT"},
        {".spi1d (Sony Imageworks)", ".spi1d", "Version 1"},
        {".clf (Common LUT Format)", ".clf", NULL},
        {".ctf (OpenColorIO)", ".ctf", NULL},
        {".look (Adobe SpeedGrade)", ".look", NULL},
        {".cdl (ASC CDL)", ".cdl", NULL},
        {".vf (Nuke)", ".vf", "#Inventor"},
        {".cub (Truelight)", ".cub", "# Truelight"},
        {".mga (Pandora)", ".mga", "channel 3d"},
        {".m3d (Pandora)", ".m3d", NULL},
        {".lut (Houdini or Discreet)", ".lut", "LUT: "},
        {"an ICC profile", ".icc", NULL},
        {"an ICC profile", ".icm", NULL},
        {"XML, such as .clf or .look", NULL, "<"},
    };
    const char *text = source->buffer + (begins(source, "\xef\xbb\xbf") ? 3 : 0);
    if (strstr(text, "LUT_3D_SIZE") || strstr(text, "LUT_1D_SIZE") || *text == '{')
        return NULL;
    for (size_t i = 0; i < RC_COUNT(formats); i++)
        if ((formats[i].extension && rc_text_ends_with(source->path, formats[i].extension)) ||
            (formats[i].start && rc_text_starts_with(text, formats[i].start)))
            return formats[i].name;
    return NULL;
}

/* Why a file that is none of the binary forms cannot be one of the text forms either, or NULL. */
static const char *objection(const rc_lut_source *source)
{
    if (source->end == 0)
        return "the file is empty";
    if (begins(source, "CR2W"))
        return "this is the game's raw .xbm; in WolvenKit, convert it to JSON (.xbm.json) or export it as "
               "DDS";
    if (begins(source, "\xff\xfe") || begins(source, "\xfe\xff") ||
        (source->end >= 4 && source->buffer[0] && !source->buffer[1] && source->buffer[2] &&
         !source->buffer[3]))
        return "the text is UTF-16; save it as UTF-8";
    if (begins(source, "\x89PNG") || begins(source, "\xff\xd8\xff"))
        return "this is a picture, not a LUT, and Hald or ReShade LUT pictures are not read; " FORMS_READ;
    if (memchr(source->buffer, '\0', source->end))
        return "not a LUT; " FORMS_READ;
    return NULL;
}

static rc_status read_any(rc_lut *lut, const char **form, rc_lut_source *source, rc_error *err)
{
    RC_TRY(rc_lut_source_refill(source, err));
    if (begins(source, "XLUT")) {
        *form = "XLUT";
        return rc_lut_read_xlut(lut, source, err);
    }
    if (begins(source, "DDS ")) {
        bool green_reversed = false;
        RC_TRY(rc_lut_read_dds(lut, &green_reversed, source, err));
        *form = green_reversed ? "DDS, green reversed" : "DDS";
        return RC_OK;
    }
    if (other_format(source))
        return rc_fail(err, RC_ERR_FORMAT,
                       "%s: this is %s, which is not read; convert it to .cube. " FORMS_READ, source->path,
                       other_format(source));
    if (objection(source))
        return rc_fail(err, RC_ERR_FORMAT, "%s: %s", source->path, objection(source));
    source->next = begins(source, "\xef\xbb\xbf") ? 3 : 0;
    const char *text = source->buffer + source->next;
    const bool is_json = text[strspn(text, " \t\r\n")] == '{';
    *form = is_json ? "WolvenKit JSON" : ".cube";
    if (is_json && source->file_size == SIZE_MAX)
        return rc_fail(err, RC_ERR_IO, "%s: WolvenKit JSON cannot come from a pipe; save it to a file",
                       source->path);
    return is_json ? rc_lut_read_wolvenkit(lut, source->path, err) : rc_lut_read_cube(lut, source, err);
}

rc_status rc_lut_load(rc_lut *out, const char **form, const char *name, rc_error *err)
{
    *out = (rc_lut){0};
    const char *unwanted = NULL;
    form = form ? form : &unwanted;
    *form = "built in";
    if (rc_lut_built_in_index(name) >= 0)
        return rc_lut_built_in(out, rc_lut_built_in_index(name), err);
    rc_lut_source source = {.path = name};
    rc_status status = rc_file_open(&source.stream, name, err);
    if (status != RC_OK) {
        if (!strpbrk(name, "./\\"))
            rc_error_suggest(err, name, rc_lut_built_in_names);
        return status;
    }
    source.file_size = rc_stream_size(source.stream);
    status = read_any(out, form, &source, err);
    fclose(source.stream);
    if (status != RC_OK)
        rc_lut_free(out);
    return status;
}

rc_status rc_lut_file_type_of(rc_lut_file_type *out, const char *path, rc_error *err)
{
    *out = rc_text_ends_with(path, ".cube") ? RC_LUT_FILE_CUBE : RC_LUT_FILE_XLUT;
    if (*out == RC_LUT_FILE_CUBE || rc_text_ends_with(path, ".bin") || rc_text_ends_with(path, ".xlut"))
        return RC_OK;
    return rc_fail(err, RC_ERR_USAGE, "%s: name the output .cube, or .bin for XLUT", path);
}

rc_status rc_lut_save(const char *path, const rc_lut *lut, rc_error *err)
{
    rc_lut_file_type type = RC_LUT_FILE_XLUT;
    RC_TRY(rc_lut_file_type_of(&type, path, err));
    if (type == RC_LUT_FILE_XLUT && !rc_lut_is_plain(lut))
        return rc_fail(err, RC_ERR_USAGE, "%s: XLUT holds only a cube over 0 to 1", path);
    rc_output output;
    RC_TRY(rc_output_open(&output, path, err));
    (type == RC_LUT_FILE_XLUT ? rc_lut_write_xlut : rc_lut_write_cube)(output.stream, lut);
    return rc_output_close(&output, 1, RC_OK, err);
}
