#include "formats/assimp_import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <rigcal/base/text.h>
#include <rigcal/formats/file.h>
#include <rigcal/formats/path.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static FILE *stream_of(struct aiFile *file)
{
    return (FILE *)(void *)file->UserData;
}

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count)
{
    return fread(items, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file)
{
    return (size_t)ftell(stream_of(file));
}

static size_t size_of(struct aiFile *file)
{
    struct stat info;
    return fstat(fileno(stream_of(file)), &info) == 0 ? (size_t)info.st_size : 0;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

/* Assimp carries on without a material library that it cannot open, so the first failure is kept. */
typedef struct {
    rc_status status;
    rc_error error;
} missing_file;

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    missing_file *missing = (missing_file *)(void *)io->UserData;
    FILE *stream;
    rc_error error;
    const rc_status status = rc_file_open(&stream, path, &error);
    if (status != RC_OK) {
        if (missing->status == RC_OK)
            *missing = (missing_file){status, error};
        return NULL;
    }
    if (rc_text_ends_with(path, ".mtl"))
        missing->status = RC_OK; /* it was found under another of the names that Assimp tries */
    struct aiFile *file = malloc(sizeof *file);
    if (file)
        *file = (struct aiFile){.ReadProc = read_items,
                                .TellProc = tell,
                                .FileSizeProc = size_of,
                                .SeekProc = seek,
                                .UserData = (char *)stream};
    else
        fclose(stream);
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    fclose(stream_of(file));
    free(file);
}

rc_status rc_import_open(rc_import *out, const char *path, rc_error *err)
{
    *out = (rc_import){.path = path, .is_obj = rc_text_ends_with(path, ".obj")};
    if (!out->is_obj && !rc_text_ends_with(path, ".glb") && !rc_text_ends_with(path, ".gltf"))
        return rc_fail(err, RC_ERR_FORMAT, "%s: a mesh must be a .glb, .gltf or .obj file", path);
    RC_TRY(rc_import_screen(path, out->is_obj, err));
    missing_file missing = {RC_OK};
    struct aiFileIO io = {open_file, close_file, (char *)&missing};
    const unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_TransformUVCoords;
    /* Assimp keeps its last error in one global string. */
#pragma omp critical(rc_assimp)
    {
        out->scene = aiImportFileEx(path, steps, &io);
        if (!out->scene)
            rc_error_set(err, "%s: cannot be read as a mesh: %s", path, aiGetErrorString());
    }
    if (missing.status != RC_OK && (out->is_obj || !out->scene)) {
        aiReleaseImport(out->scene);
        return rc_fail(err, missing.status, "%s: a file that it names is missing: %s", path,
                       missing.error.message);
    }
    return out->scene ? RC_OK : RC_ERR_FORMAT;
}
