#include "formats/mesh/import.h"

#include "os/path.h"
#include <string.h>

rc_material_source rc_material_source_plain(const char *name)
{
    rc_material_source plain = {.material = {.albedo = {1, 1, 1}, .roughness = RC_SKIN_ROUGHNESS},
                                .alpha = 1,
                                .opacity_channel = RC_OPACITY_UNSTATED,
                                .uv_transform = {{1, 0, 0}, {0, 1, 0}}};
    snprintf(plain.material.name, sizeof plain.material.name, "%s", name);
    return plain;
}

void rc_material_name_texture(rc_material *material, const char *file)
{
    for (const char *slash; (slash = strpbrk(file, "/\\"));)
        file = slash + 1;
    const char *dot = strrchr(file, '.');
    snprintf(material->texture_name, RC_NAME_SIZE, "%.*s", dot ? (int)(dot - file) : RC_NAME_SIZE - 1, file);
}

rc_status rc_import_note(rc_import *import, const char *name, const char *remark, rc_error *err)
{
    rc_mesh *mesh = import->mesh;
    for (size_t i = 0; i < mesh->note_count; i++)
        if (import->noted[i] == remark)
            return RC_OK;
    if (mesh->note_count == RC_MAX_MESH_NOTES)
        return RC_OK;
    const char *note = rc_arena_printf(&mesh->arena, "%s: material \"%s\" %s", import->path, name, remark);
    if (!note)
        return rc_fail_memory(err);
    import->noted[mesh->note_count] = remark;
    mesh->notes[mesh->note_count++] = note;
    return RC_OK;
}

rc_status rc_import_read_beside(rc_bytes *out, const rc_import *import, const char *name, rc_error *err)
{
    *out = (rc_bytes){0};
    rc_path path;
    RC_TRY(rc_path_resolve(&path, rc_path_folder(import->path).text, name, err));
    return rc_file_read(out, path.text, RC_MAX_MESH_FILE_BYTES, err);
}
