/* The steps of rc_mesh_load that handle Assimp's types. */
#pragma once

#include <assimp/scene.h>
#include <rigcal/mesh.h>

typedef struct {
    const struct aiScene *scene; /* triangulated and validated; release it with aiReleaseImport */
    const char *path;
    bool is_obj;
} rc_import;

/* Assimp reads the file, and those that it names, through formats/file.h. */
rc_status rc_import_open(rc_import *out, const char *path, rc_error *err);

/* Refuses what Assimp should not be given: too many triangles, or a glTF file that points outside itself. */
rc_status rc_import_screen(const char *path, bool is_obj, rc_error *err);

/* Fills the materials that some mesh of the scene uses, with their textures. */
rc_status rc_import_materials(rc_mesh *mesh, const rc_import *import, rc_error *err);
/* Which of a mesh's sets of texture coordinates its colour texture uses. */
unsigned rc_import_uv_set(const rc_import *import, unsigned material);
