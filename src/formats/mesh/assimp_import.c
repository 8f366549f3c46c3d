#include "formats/mesh/assimp_import.h"

#include "base/text.h"
#include "os/path.h"
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <rigcal/file.h>

#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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

static const struct aiScene *run_assimp(shelf *files, const char *path)
{
    struct aiFileIO io = {open_file, close_file, (char *)files};
    return aiImportFileEx(
        path, aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_TransformUVCoords, &io);
}

/* Assimp 5 follows null pointers on many damaged files and a few sound ones, so a child process tries first.
 */
static rc_status rehearse(const char *path, rc_error *err)
{
    int ends[2];
    if (pipe(ends) != 0)
        return rc_fail(err, RC_ERR_IO, "%s: cannot start the mesh reader: %s", path, strerror(errno));
    const pid_t child = fork();
    const int cause = errno;
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        close(STDERR_FILENO);
        aiReleaseImport(run_assimp(&(shelf){0}, path));
        _exit(write(ends[1], "", 1) != 1);
    }
    close(ends[1]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    char word;
    const bool survived = read(ends[0], &word, 1) == 1;
    close(ends[0]);
    if (child < 0)
        return rc_fail(err, RC_ERR_IO, "%s: cannot start the mesh reader: %s", path, strerror(cause));
    return survived ? RC_OK
                    : rc_fail(err, RC_ERR_FORMAT,
                              "%s: Assimp fails on this file, which is probably damaged; export the mesh "
                              "again, without skins or animations",
                              path);
}

rc_status rc_import_open(rc_import *out, const char *path, rc_error *err)
{
    *out = (rc_import){.path = path, .is_obj = rc_text_ends_with(path, ".obj")};
    if (!out->is_obj && !rc_text_ends_with(path, ".glb") && !rc_text_ends_with(path, ".gltf"))
        return rc_fail(err, RC_ERR_FORMAT, "%s: a mesh must be a .glb, .gltf or .obj file", path);
    RC_TRY(rc_import_screen(path, out->is_obj, err));
    RC_TRY(rehearse(path, err));
    shelf files = {0};
    out->scene = run_assimp(&files, path);
    for (kept_file *file = files.files; file; file = file->next)
        rc_bytes_free(&file->bytes);
    rc_arena_free(&files.arena);
    if (files.status != RC_OK && (out->is_obj || !out->scene)) {
        aiReleaseImport(out->scene);
        return rc_fail(err, files.status, "%s needs %s", path, files.error.message);
    }
    if (!out->scene && strstr(aiGetErrorString(), "bad_alloc"))
        return rc_fail(err, RC_ERR_MEMORY, "%s: out of memory", path);
    return out->scene
               ? RC_OK
               : rc_fail(err, RC_ERR_FORMAT, "%s: cannot be read as a mesh: %s", path, aiGetErrorString());
}
