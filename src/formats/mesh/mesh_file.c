#include <rigcal/mesh.h>

#include "base/text.h"
#include "formats/json/json.h"
#include "formats/mesh/flatten.h"
#include "formats/mesh/gltf_file.h"
#include "formats/mesh/obj_file.h"
#include "os/path.h"
#include <assimp/cimport.h>
#include <string.h>

enum { MAX_LANDMARKS = 1000 };

static rc_status read_landmarks(void *out, rc_json root, rc_error *err)
{
    rc_mesh *mesh = out;
    size_t count;
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_map(&count, root, MAX_LANDMARKS, err));
    RC_ALLOC(mesh->landmarks, &mesh->arena, count, err);
    RC_JSON_EACH (member, root) {
        if (!strcmp(member.key, "version") || !strcmp(member.key, "comment") ||
            !strcmp(member.key, "$schema"))
            continue;
        rc_mesh_landmark *landmark = &mesh->landmarks[mesh->landmark_count++];
        RC_TRY(rc_json_name(landmark->name, member.key, member, err));
        RC_TRY(rc_json_vec3(&landmark->position_m, member, err));
    }
    return RC_OK;
}

static rc_status load_landmarks(rc_mesh *mesh, const char *mesh_path, rc_error *err)
{
    const int stem = (int)(strrchr(mesh_path, '.') - mesh_path);
    const char *name = rc_arena_printf(&mesh->arena, "%.*s.landmarks.json", stem, mesh_path);
    if (!name)
        return rc_fail_memory(err);
    rc_path path;
    RC_TRY(rc_path_resolve(&path, NULL, name, err));
    return rc_path_exists(path.text) ? rc_json_read_file(mesh, read_landmarks, path.text, err) : RC_OK;
}

static rc_status read_mesh(rc_import *import, rc_error *err)
{
    const char *path = import->path;
    const bool is_obj = rc_text_ends_with(path, ".obj");
    if (!is_obj && !rc_text_ends_with(path, ".glb") && !rc_text_ends_with(path, ".gltf"))
        return rc_fail(err, RC_ERR_FORMAT, "%s: a mesh must be a .glb, .gltf or .obj file", path);
    rc_bytes bytes;
    RC_TRY(rc_file_read(&bytes, path, RC_MAX_MESH_FILE_BYTES, err));
    rc_status status = is_obj ? rc_obj_read(import, bytes, err) : rc_gltf_read(import, bytes, err);
    if (status == RC_OK)
        status = rc_import_flatten(import, err);
    rc_bytes_free(&bytes);
    return status == RC_OK ? load_landmarks(import->mesh, path, err) : status;
}

rc_status rc_mesh_load(rc_mesh *out, const char *path, rc_error *err)
{
    *out = (rc_mesh){0};
    rc_path found;
    RC_TRY(rc_path_resolve(&found, NULL, path, err));
    rc_import import = {.path = found.text, .mesh = out};
    const rc_status status = read_mesh(&import, err);
    aiReleaseImport(import.scene);
    rc_arena_free(&import.arena);
    if (status != RC_OK) {
        rc_arena_free(&out->arena);
        *out = (rc_mesh){0};
    }
    return status == RC_ERR_MEMORY ? rc_fail(err, status, "%s: out of memory", path) : status;
}
