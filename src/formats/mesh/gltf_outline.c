#include "formats/mesh/gltf_outline.h"

#include "formats/mesh/assimp_import.h"
#include "formats/mesh/gltf_material.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_JOINT_SETS = 4, KEY_SIZE = 32 };

/* What the nodes that show a mesh need of it. */
typedef struct {
    bool shown, morphed, skinned;
} mesh_use;

typedef struct {
    rc_import *import;
    const rc_gltf *file;
    cJSON *root, *accessors;
    mesh_use *meshes;
    rc_gltf_material_use *materials;
    bool *material_read;
    rc_bytes *embedded;
    rc_assimp_file *files; /* the outline's text, then each buffer */
    size_t triangles;
} outline;

/* Adds a member of the file's document without copying it, if it is there. */
static void borrow(cJSON *to, const char *key, rc_json from)
{
    cJSON_AddItemReferenceToObject(to, key, (cJSON *)from.item);
}

/* Appends an object that has only these keys of `from`. */
static cJSON *add_excerpt(cJSON *array, rc_json from, const char *const *keys)
{
    cJSON *excerpt = cJSON_CreateObject();
    for (; *keys; keys++)
        borrow(excerpt, *keys, rc_json_at(from, *keys));
    if (cJSON_AddItemToArray(array, excerpt))
        return excerpt;
    cJSON_Delete(excerpt);
    return NULL;
}

static void name_by_index(cJSON *object, size_t index)
{
    char name[KEY_SIZE];
    snprintf(name, sizeof name, "%zu", index);
    cJSON_AddStringToObject(object, "name", name);
}

/* Assimp reads an accessor that stores nothing as zeros only if it is sparse. */
static void make_zero(cJSON *accessor)
{
    cJSON_AddRawToObject(
        accessor, "sparse",
        "{\"count\":0,\"indices\":{\"bufferView\":0,\"componentType\":5121},\"values\":{\"bufferView\":0}}");
}

static void add_accessors(outline *work)
{
    work->accessors = cJSON_AddArrayToObject(work->root, "accessors");
    for (size_t i = 0; i < work->file->accessors.count; i++) {
        const rc_json from = work->file->accessors.items[i];
        cJSON *accessor =
            add_excerpt(work->accessors, from,
                        RC_KEYS("bufferView", "byteOffset", "componentType", "count", "type", "sparse"));
        if (!rc_json_at(from, "bufferView").item && !rc_json_at(from, "sparse").item)
            make_zero(accessor);
    }
}

static rc_status add_buffers(outline *work, rc_bytes binary, rc_error *err)
{
    cJSON *buffers = cJSON_AddArrayToObject(work->root, "buffers");
    for (size_t i = 0; i < work->file->buffers.count; i++) {
        const rc_json from = work->file->buffers.items[i], uri = rc_json_at(from, "uri");
        rc_assimp_file *shelved = &work->files[1 + i];
        const char *name;
        RC_TRY(rc_gltf_file_name(&name, &work->import->arena, uri, err));
        if (!(shelved->name = rc_arena_printf(&work->import->arena, "buffer-%zu", i)))
            return rc_fail_memory(err);
        if (uri.item && !name) {
            add_excerpt(buffers, from, RC_KEYS("uri"));
            continue;
        }
        const rc_status status =
            name ? rc_import_read_beside(&shelved->bytes, work->import, name, err) : RC_OK;
        if (status != RC_OK) {
            rc_json_locate(uri, err);
            return status;
        }
        if (!name && i == 0)
            shelved->bytes = binary;
        cJSON_AddStringToObject(add_excerpt(buffers, from, RC_KEYS("byteLength")), "uri", shelved->name);
    }
    return RC_OK;
}

static rc_status add_nodes(outline *work, rc_error *err)
{
    const rc_gltf *file = work->file;
    cJSON *nodes = cJSON_AddArrayToObject(work->root, "nodes");
    for (size_t i = 0; i < file->nodes.count; i++) {
        const rc_json node = file->nodes.items[i], mesh = rc_json_at(node, "mesh"),
                      skin = rc_json_at(node, "skin");
        name_by_index(
            add_excerpt(nodes, node,
                        RC_KEYS("children", "mesh", "skin", "matrix", "translation", "rotation", "scale")),
            i);
        if (skin.item)
            RC_TRY(rc_gltf_look_up(NULL, NULL, &file->skins, skin, err));
        if (rc_gltf_extension(node, "EXT_mesh_gpu_instancing").item)
            return rc_json_fail(node, err,
                                "EXT_mesh_gpu_instancing is not read; export the mesh without GPU instances");
        if (!mesh.item)
            continue;
        size_t index = 0;
        RC_TRY(rc_gltf_look_up(&index, NULL, &file->meshes, mesh, err));
        mesh_use *use = &work->meshes[index];
        use->shown = true;
        use->skinned |= skin.item != NULL;
        use->morphed |= rc_gltf_weights(node, file->meshes.items[index]).item != NULL;
    }
    return RC_OK;
}

/* Assimp needs bind matrices, so a skin that has none gets zeros, which the caller must not read. */
static rc_status add_skins(outline *work, rc_error *err)
{
    cJSON *skins = cJSON_AddArrayToObject(work->root, "skins");
    size_t next_accessor = work->file->accessors.count;
    for (size_t i = 0; i < work->file->skins.count; i++) {
        const rc_json from = work->file->skins.items[i], joints = rc_json_at(from, "joints"),
                      matrices = rc_json_at(from, "inverseBindMatrices");
        size_t count;
        RC_TRY(rc_json_array(&count, joints, 1, UINT16_MAX, err));
        RC_JSON_EACH (joint, joints)
            RC_TRY(rc_gltf_look_up(NULL, NULL, &work->file->nodes, joint, err));
        cJSON *skin = add_excerpt(skins, from, RC_KEYS("joints", "inverseBindMatrices"));
        if (matrices.item) {
            rc_gltf_accessor found = {0};
            RC_TRY(rc_gltf_check_accessor(&found, work->file, matrices, err));
            if (found.components != 16 || !found.is_float || found.count < count)
                return rc_json_fail(matrices, err, "expected a matrix of floats for each of the %zu joints",
                                    count);
            continue;
        }
        cJSON *zeros = add_excerpt(work->accessors, from, (const char *const[]){NULL});
        cJSON_AddStringToObject(zeros, "type", "MAT4");
        cJSON_AddNumberToObject(zeros, "componentType", 5126);
        cJSON_AddNumberToObject(zeros, "count", (double)count);
        make_zero(zeros);
        cJSON_AddNumberToObject(skin, "inverseBindMatrices", (double)next_accessor++);
    }
    return RC_OK;
}

/* An attribute for each of `vertices`, of `least` to `most` components. */
static rc_status check_attribute(rc_gltf_accessor *out, const outline *work, rc_json attribute,
                                 size_t vertices, int least, int most, rc_error *err)
{
    RC_TRY(rc_gltf_check_accessor(out, work->file, attribute, err));
    if (out->components < least || out->components > most)
        return rc_json_fail(attribute, err, "its accessor has %d components, not %d", out->components, least);
    if (out->count != vertices)
        return rc_json_fail(attribute, err, "has %zu values for %zu vertices", out->count, vertices);
    return RC_OK;
}

/* Does nothing where the attribute is absent. */
static rc_status add_floats(cJSON *to, const char *key, const outline *work, rc_json attribute,
                            size_t vertices, int components, rc_error *err)
{
    if (!attribute.item)
        return RC_OK;
    rc_gltf_accessor found = {0};
    RC_TRY(check_attribute(&found, work, attribute, vertices, components, components, err));
    if (!found.is_float)
        return rc_json_fail(attribute, err, "is stored as integers; export the mesh without quantization");
    borrow(to, key, attribute);
    return RC_OK;
}

static rc_status add_shape(cJSON *to, const outline *work, rc_json attributes, size_t vertices, rc_error *err)
{
    RC_TRY(add_floats(to, "POSITION", work, rc_json_at(attributes, "POSITION"), vertices, 3, err));
    return add_floats(to, "NORMAL", work, rc_json_at(attributes, "NORMAL"), vertices, 3, err);
}

/* Assimp would misread weights that are integers, or sets of joints that differ in size. Without them, a skin
 * can still be drawn at rest. */
static rc_status add_joints(cJSON *to, const outline *work, rc_json attributes, size_t vertices,
                            rc_error *err)
{
    char keys[MOST_JOINT_SETS][2][KEY_SIZE];
    int sets = 0;
    for (int joint_bytes = 0; sets < MOST_JOINT_SETS; sets++) {
        snprintf(keys[sets][0], KEY_SIZE, "JOINTS_%d", sets);
        snprintf(keys[sets][1], KEY_SIZE, "WEIGHTS_%d", sets);
        if (!rc_json_at(attributes, keys[sets][0]).item)
            break;
        rc_gltf_accessor joints = {0}, weights = {0};
        RC_TRY(check_attribute(&joints, work, rc_json_at(attributes, keys[sets][0]), vertices, 4, 4, err));
        RC_TRY(check_attribute(&weights, work, rc_json_at(attributes, keys[sets][1]), vertices, 4, 4, err));
        if (!weights.is_float || joints.component_bytes > 2 ||
            (sets > 0 && joints.component_bytes != joint_bytes))
            return RC_OK;
        joint_bytes = joints.component_bytes;
    }
    for (int i = 0; i < 2 * sets; i++)
        borrow(to, keys[i / 2][i % 2], rc_json_at(attributes, keys[i / 2][i % 2]));
    return RC_OK;
}

static rc_status add_paint(cJSON *to, const outline *work, rc_json attributes, size_t vertices,
                           rc_gltf_material_use use, rc_error *err)
{
    if (use.uv_set >= 0) {
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "TEXCOORD_%d", use.uv_set);
        if (!rc_json_at(attributes, key).item)
            return rc_json_fail(attributes, err,
                                "lacks %s, which its material's texture needs; export the mesh with its UVs",
                                key);
        RC_TRY(add_floats(to, "TEXCOORD_0", work, rc_json_at(attributes, key), vertices, 2, err));
    }
    const rc_json colours = rc_json_at(attributes, "COLOR_0");
    if (colours.item && !use.ignores_colours) {
        RC_TRY(check_attribute(&(rc_gltf_accessor){0}, work, colours, vertices, 3, 4, err));
        borrow(to, "COLOR_0", colours);
    }
    return RC_OK;
}

static rc_status use_material(rc_gltf_material_use *use, outline *work, rc_json reference, rc_error *err)
{
    *use = (rc_gltf_material_use){.uv_set = -1};
    if (!reference.item)
        return RC_OK;
    size_t i = 0;
    RC_TRY(rc_gltf_look_up(&i, NULL, &work->file->materials, reference, err));
    if (!work->material_read[i])
        RC_TRY(rc_gltf_read_material(&work->import->materials[i], &work->materials[i], work->import,
                                     work->file, work->file->materials.items[i], work->embedded, err));
    work->material_read[i] = true;
    *use = work->materials[i];
    return RC_OK;
}

static rc_status count_primitive(size_t *vertices, outline *work, rc_json primitive, rc_error *err)
{
    const rc_json position = rc_json_at(rc_json_at(primitive, "attributes"), "POSITION"),
                  indices = rc_json_at(primitive, "indices");
    rc_gltf_accessor points = {0}, corners = {0};
    RC_TRY(rc_gltf_check_accessor(&points, work->file, position, err));
    RC_TRY(rc_gltf_check_accessor(&corners, work->file, indices.item ? indices : position, err));
    if (points.is_zero || corners.is_zero)
        return rc_json_fail(primitive, err, "has no data of its own; export the mesh without compression");
    if (indices.item && (corners.components != 1 || corners.is_float))
        return rc_json_fail(indices, err, "expected an accessor of single integers");
    if (corners.count < 3)
        return rc_json_fail(primitive, err, "has too few vertices for a triangle");
    *vertices = points.count;
    work->triangles += rc_gltf_triangles(primitive, corners.count);
    return work->triangles > RC_MAX_TRIANGLES ? rc_import_fail_too_many(primitive.file, err) : RC_OK;
}

static rc_status add_primitive(cJSON *primitives, outline *work, rc_json from, mesh_use needs, rc_error *err)
{
    size_t vertices = 0;
    rc_gltf_material_use use;
    RC_TRY(count_primitive(&vertices, work, from, err));
    RC_TRY(use_material(&use, work, rc_json_at(from, "material"), err));
    cJSON *primitive = add_excerpt(primitives, from, RC_KEYS("indices", "mode", "material"));
    cJSON *to = cJSON_AddObjectToObject(primitive, "attributes");
    const rc_json attributes = rc_json_at(from, "attributes");
    RC_TRY(add_shape(to, work, attributes, vertices, err));
    RC_TRY(add_paint(to, work, attributes, vertices, use, err));
    if (needs.skinned)
        RC_TRY(add_joints(to, work, attributes, vertices, err));
    if (!needs.morphed)
        return RC_OK;
    cJSON *targets = cJSON_AddArrayToObject(primitive, "targets");
    RC_JSON_EACH (target, rc_json_at(from, "targets"))
        RC_TRY(add_shape(add_excerpt(targets, target, (const char *const[]){NULL}), work, target, vertices,
                         err));
    return RC_OK;
}

static rc_status add_meshes(outline *work, rc_error *err)
{
    cJSON *meshes = cJSON_AddArrayToObject(work->root, "meshes");
    for (size_t i = 0; i < work->file->meshes.count; i++) {
        const rc_json from = work->file->meshes.items[i];
        cJSON *primitives =
            cJSON_AddArrayToObject(add_excerpt(meshes, from, (const char *const[]){NULL}), "primitives");
        RC_JSON_EACH (primitive, rc_json_at(from, "primitives"))
            if (work->meshes[i].shown && rc_gltf_is_drawn(primitive))
                RC_TRY(add_primitive(primitives, work, primitive, work->meshes[i], err));
    }
    return work->triangles ? RC_OK : rc_import_fail_empty(work->import->path, err);
}

/* Materials are there only to make Assimp fetch the images that are embedded. It never looks at their type.
 */
static void add_images(outline *work)
{
    cJSON *images = cJSON_AddArrayToObject(work->root, "images"),
          *textures = cJSON_AddArrayToObject(work->root, "textures"),
          *materials = cJSON_AddArrayToObject(work->root, "materials");
    char text[4 * KEY_SIZE];
    for (size_t i = 0; i < work->file->images.count; i++) {
        cJSON *image = add_excerpt(images, work->file->images.items[i], RC_KEYS("uri", "bufferView"));
        name_by_index(image, i);
        cJSON_AddStringToObject(image, "mimeType", "image/png");
        snprintf(text, sizeof text, "{\"source\":%zu}", i);
        cJSON_AddItemToArray(textures, cJSON_CreateRaw(text));
    }
    for (size_t i = 0; i < work->file->materials.count; i++) {
        const rc_bytes *image = work->import->materials[i].colour.embedded;
        if (image)
            snprintf(text, sizeof text, "{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%td}}}",
                     image - work->embedded);
        cJSON_AddItemToArray(materials, cJSON_CreateRaw(image ? text : "{}"));
    }
}

static rc_status write_and_import(outline *work, rc_bytes binary, rc_error *err)
{
    const rc_json root = work->file->root;
    cJSON_AddRawToObject(work->root, "asset", "{\"version\":\"2.0\"}");
    borrow(work->root, "scene", rc_json_at(root, "scene"));
    borrow(work->root, "scenes", rc_json_at(root, "scenes"));
    borrow(work->root, "bufferViews", rc_json_at(root, "bufferViews"));
    add_accessors(work);
    RC_TRY(add_nodes(work, err));
    RC_TRY(add_skins(work, err));
    RC_TRY(add_meshes(work, err));
    RC_TRY(add_buffers(work, binary, err));
    add_images(work);
    char *text = cJSON_PrintUnformatted(work->root);
    if (!text)
        return rc_fail_memory(err);
    work->files[0] = (rc_assimp_file){"mesh.gltf", {text, strlen(text)}};
    rc_import *import = work->import;
    RC_TRY(rc_assimp_import(&import->scene, work->files, 1 + work->file->buffers.count, import->path, err));
    for (unsigned i = 0; i < import->scene->mNumTextures; i++) {
        const struct aiTexture *image = import->scene->mTextures[i];
        work->embedded[strtoul(image->mFilename.data, NULL, 10)] =
            (rc_bytes){(char *)image->pcData, image->mWidth};
    }
    return RC_OK;
}

rc_status rc_gltf_import_outline(rc_import *import, const rc_gltf *file, rc_bytes binary, rc_error *err)
{
    outline work = {.import = import, .file = file};
    import->material_count = file->materials.count + 1;
    RC_ALLOC(import->materials, &import->arena, import->material_count, err);
    import->materials[file->materials.count] = rc_material_source_plain("default");
    RC_ALLOC(work.meshes, &import->arena, file->meshes.count, err);
    RC_ALLOC(work.materials, &import->arena, file->materials.count, err);
    RC_ALLOC(work.material_read, &import->arena, file->materials.count, err);
    RC_ALLOC(work.embedded, &import->arena, file->images.count, err);
    RC_ALLOC(work.files, &import->arena, 1 + file->buffers.count, err);
    work.root = cJSON_CreateObject();
    const rc_status status = write_and_import(&work, binary, err);
    cJSON_Delete(work.root);
    for (size_t i = 0; i <= file->buffers.count; i++)
        if (work.files[i].bytes.data != binary.data)
            rc_bytes_free(&work.files[i].bytes);
    return status;
}
