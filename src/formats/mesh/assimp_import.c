#include "formats/mesh/assimp_import.h"

#include "os/crash.h"
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <rigcal/arena.h>
#include <string.h>

typedef struct {
    rc_arena arena;
    const rc_assimp_file *files;
    size_t count;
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

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    (void)mode;
    shelf *all = (shelf *)(void *)io->UserData;
    size_t i = 0;
    while (i < all->count && strcmp(all->files[i].name, name) != 0)
        i++;
    cursor *at = i < all->count ? rc_arena_alloc(&all->arena, 1, sizeof *at) : NULL;
    if (!at)
        return NULL;
    *at = (cursor){{.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
                   .bytes = all->files[i].bytes};
    return &at->handle;
}

/* Cursors are released with the shelf. */
static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    (void)file;
}

rc_status rc_assimp_import(const struct aiScene **out, const rc_assimp_file *files, size_t file_count,
                           const char *path, rc_error *err)
{
    shelf all = {.files = files, .count = file_count};
    struct aiFileIO io = {open_file, close_file, (char *)&all};
    /* Assimp 5 follows null pointers on some damaged files. */
    rc_crash_blame("%s: Assimp fails on this file, which is probably damaged; export the mesh again", path);
    *out = aiImportFileEx(files[0].name, aiProcess_ValidateDataStructure, &io);
    rc_crash_unblame();
    rc_arena_free(&all.arena);
    if (*out)
        return RC_OK;
    if (strstr(aiGetErrorString(), "bad_alloc"))
        return rc_fail(err, RC_ERR_MEMORY, "%s: out of memory", path);
    return rc_fail(err, RC_ERR_FORMAT, "%s: cannot be read as a mesh: %s", path, aiGetErrorString());
}
