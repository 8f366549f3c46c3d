#include "formats/assimp_import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <rigcal/base/text.h>
#include <rigcal/formats/file.h>
#include <rigcal/formats/path.h>

#include <string.h>

static const size_t MAX_MESH_FILE_BYTES = INT32_MAX;

/* Assimp opens a file several times, so each is read once and kept. */
typedef struct kept_file {
    struct kept_file *next;
    const char *path;
    rc_bytes bytes;
} kept_file;

typedef struct {
    rc_arena arena;
    kept_file *files;
    rc_status
        status; /* of the first file that could not be read: Assimp carries on without a material library */
    rc_error error;
} shelf;

typedef struct {
    struct aiFile handle; /* first, so that Assimp's pointer is to the whole */
    rc_bytes bytes;
    size_t position;
} cursor;

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count)
{
    cursor *at = (cursor *)file;
    const size_t left = size ? (at->bytes.size - at->position) / size : 0;
    count = count < left ? count : left;
    if (count)
        memcpy(items, at->bytes.data + at->position, size * count);
    at->position += size * count;
    return count;
}

static size_t tell(struct aiFile *file)
{
    return ((cursor *)file)->position;
}

static size_t size_of(struct aiFile *file)
{
    return ((cursor *)file)->bytes.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    cursor *at = (cursor *)file;
    const size_t position = offset + (origin == aiOrigin_SET   ? 0
                                      : origin == aiOrigin_CUR ? at->position
                                                               : at->bytes.size);
    if (position > at->bytes.size)
        return aiReturn_FAILURE;
    at->position = position;
    return aiReturn_SUCCESS;
}

/* Assimp's OBJ reader skips a line that starts with a byte order mark or an indent, which silently renumbers
 * the vertices, and may drop a last line that has no end. */
static void tidy_lines(rc_bytes *text)
{
    char *out = text->data;
    bool at_start = true;
    for (size_t i = strncmp(text->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < text->size; i++) {
        const char c = text->data[i];
        if (c == '\r' || (at_start && (c == ' ' || c == '\t')))
            continue;
        at_start = c == '\n';
        *out++ = c;
    }
    *out++ = '\n'; /* at most over the terminator */
    text->size = (size_t)(out - text->data);
}

static rc_status fetch(rc_bytes *out, shelf *files, const char *path, rc_error *err)
{
    kept_file *file = files->files;
    while (file && strcmp(file->path, path) != 0)
        file = file->next;
    if (!file) {
        RC_ALLOC(file, &files->arena, 1, err);
        file->path = rc_arena_printf(&files->arena, "%s", path);
        RC_TRY(file->path ? rc_file_read(&file->bytes, path, MAX_MESH_FILE_BYTES, err) : rc_fail_memory(err));
        file->next = files->files;
        files->files = file;
        if (rc_text_ends_with(path, ".obj") || rc_text_ends_with(path, ".mtl"))
            tidy_lines(&file->bytes);
    }
    *out = file->bytes;
    return RC_OK;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    shelf *files = (shelf *)(void *)io->UserData;
    rc_bytes bytes;
    rc_error error;
    const rc_status status = fetch(&bytes, files, path, &error);
    if (status != RC_OK && files->status == RC_OK) {
        files->status = status;
        files->error = error;
    }
    if (status == RC_OK && rc_text_ends_with(path, ".mtl"))
        files->status = RC_OK; /* it was found under another of the names that Assimp tries */
    cursor *at = status == RC_OK ? rc_arena_alloc(&files->arena, 1, sizeof *at) : NULL;
    if (!at)
        return NULL;
    *at = (cursor){{.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
                   .bytes = bytes};
    return &at->handle;
}

/* Everything is released with the shelf. */
static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    (void)file;
}

rc_status rc_import_open(rc_import *out, const char *path, rc_error *err)
{
    *out = (rc_import){.path = path, .is_obj = rc_text_ends_with(path, ".obj")};
    if (!out->is_obj && !rc_text_ends_with(path, ".glb") && !rc_text_ends_with(path, ".gltf"))
        return rc_fail(err, RC_ERR_FORMAT, "%s: a mesh must be a .glb, .gltf or .obj file", path);
    RC_TRY(rc_import_screen(path, out->is_obj, err));
    shelf files = {0};
    struct aiFileIO io = {open_file, close_file, (char *)&files};
    const unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_TransformUVCoords;
    /* Assimp keeps its last error in one global string. */
#pragma omp critical(rc_assimp)
    {
        out->scene = aiImportFileEx(path, steps, &io);
        if (!out->scene)
            rc_error_set(err, "%s: cannot be read as a mesh: %s", path, aiGetErrorString());
    }
    for (kept_file *file = files.files; file; file = file->next)
        rc_bytes_free(&file->bytes);
    rc_arena_free(&files.arena);
    if (files.status != RC_OK && (out->is_obj || !out->scene)) {
        aiReleaseImport(out->scene);
        return rc_fail(err, files.status, "%s needs %s", path, files.error.message);
    }
    return out->scene ? RC_OK : RC_ERR_FORMAT;
}
