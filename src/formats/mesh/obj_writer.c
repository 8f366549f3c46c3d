#include "formats/mesh/obj_writer.h"

#include "formats/image/frame_file.h"
#include "formats/json/json_writer.h"
#include "os/folder.h"

typedef struct {
    const rc_mesh *mesh;
    const char *stem;
} export;

static void write_geometry(FILE *stream, const void *data)
{
    const export *job = data;
    const rc_mesh *mesh = job->mesh;
    fprintf(stream, "# Metres from V's feet. Y is up, and V faces -Z.\nmtllib %s.mtl\n", job->stem);
    for (const rc_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        fprintf(stream, "v %.6f %.6f %.6f\nvt %.6f %.6f\nvn %.4f %.4f %.4f\n", v->position_m[0],
                v->position_m[1], v->position_m[2], v->uv[0], 1 - v->uv[1], v->normal[0], v->normal[1],
                v->normal[2]);
    for (const rc_triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++) {
        if (t == mesh->triangles || t->material != t[-1].material)
            fprintf(stream, "usemtl %s\n", mesh->materials[t->material].name);
        const unsigned a = t->corners[0] + 1, b = t->corners[1] + 1, c = t->corners[2] + 1;
        fprintf(stream, "f %u/%u/%u %u/%u/%u %u/%u/%u\n", a, a, a, b, b, b, c, c, c);
    }
}

static bool has_holes(const rc_material *material)
{
    return material->texture.rgba && material->alpha_cutoff > 0;
}

static void write_materials(FILE *stream, const void *data)
{
    const export *job = data;
    for (size_t i = 0; i < job->mesh->material_count; i++) {
        const rc_material *material = &job->mesh->materials[i];
        fprintf(stream, "newmtl %s\nKd %g %g %g\nPr %g\nPm %g\n", material->name, material->albedo.r,
                material->albedo.g, material->albedo.b, material->roughness, material->metalness);
        if (material->texture.rgba)
            fprintf(stream, "map_Kd %s-%s.png\n", job->stem, material->name);
        if (has_holes(material))
            fprintf(stream, "map_d %s-%s-opacity.png\n", job->stem, material->name);
    }
}

static void write_landmarks(FILE *stream, const void *data)
{
    const rc_mesh *mesh = ((const export *)data)->mesh;
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    for (size_t i = 0; i < mesh->landmark_count; i++)
        rc_json_put_vec3(&json, mesh->landmarks[i].name, mesh->landmarks[i].position_m);
    rc_json_end_object(&json);
}

static rc_status save_texture(const char *folder, const char *stem, const rc_material *material,
                              bool of_opacity, rc_error *err)
{
    rc_path name, path;
    snprintf(name.text, sizeof name.text, "%s-%s%s.png", stem, material->name, of_opacity ? "-opacity" : "");
    RC_TRY(rc_path_in(&path, folder, name.text, err));
    const rc_texture *texture = &material->texture;
    rc_frame frame;
    RC_TRY(rc_frame_create(&frame, texture->width, texture->height, RC_SAMPLE_U8, err));
    for (size_t i = 0; i < (size_t)texture->width * (size_t)texture->height; i++)
        for (size_t c = 0; c < 3; c++)
            ((uint8_t *)frame.samples)[3 * i + c] = texture->rgba[4 * i + (of_opacity ? 3 : c)];
    const rc_status status = rc_frame_save(path.text, &frame, err);
    rc_frame_free(&frame);
    return status;
}

rc_status rc_mesh_save_obj(const char *folder, const char *stem, const rc_mesh *mesh, rc_error *err)
{
    static const struct {
        const char *suffix;
        rc_text_writer *write;
    } files[] = {{".landmarks.json", write_landmarks}, {".mtl", write_materials}, {".obj", write_geometry}};
    for (size_t i = 0; i < mesh->material_count; i++) {
        if (mesh->materials[i].texture.rgba)
            RC_TRY(save_texture(folder, stem, &mesh->materials[i], false, err));
        if (has_holes(&mesh->materials[i]))
            RC_TRY(save_texture(folder, stem, &mesh->materials[i], true, err));
    }
    for (size_t i = 0; i < RC_COUNT(files); i++) {
        rc_path name;
        snprintf(name.text, sizeof name.text, "%s%s", stem, files[i].suffix);
        RC_TRY(rc_folder_save(folder, name.text, files[i].write, &(export){mesh, stem}, err));
    }
    return RC_OK;
}
