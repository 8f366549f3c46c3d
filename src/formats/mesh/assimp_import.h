/* Geometry through Assimp, from bytes in memory. It opens no file. */
#pragma once

#include "os/file.h"
#include <assimp/scene.h>

/* A file as Assimp sees it. The first one's extension picks the importer; it names the others. */
typedef struct {
    const char *name;
    rc_bytes bytes;
} rc_assimp_file;

/* The scene is validated. Release *out with aiReleaseImport. `path` is for messages. */
rc_status rc_assimp_import(const struct aiScene **out, const rc_assimp_file *files, size_t file_count,
                           const char *path, rc_error *err);
