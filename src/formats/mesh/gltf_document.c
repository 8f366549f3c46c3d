#include "formats/mesh/gltf_document.h"

#include "base/text.h"
#include "formats/mesh/import.h"
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NODE = 256, MOST_ELEMENTS = 3 * RC_MAX_TRIANGLES };
enum { BYTE = 5120, SHORT = 5122, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { MODE_TRIANGLES = 4 }; /* below it are points and lines; above, strips and fans */

static rc_status index_table(rc_gltf_table *out, rc_arena *arena, rc_json array, rc_error *err)
{
    size_t count = 0;
    if (array.item)
        RC_TRY(rc_json_array(&count, array, 0, SIZE_MAX, err));
    RC_ALLOC(out->items, arena, count, err);
    RC_JSON_EACH (item, array)
        out->items[out->count++] = item;
    return RC_OK;
}

rc_status rc_gltf_look_up(size_t *index, rc_json *item, const rc_gltf_table *in, rc_json reference,
                          rc_error *err)
{
    if (in->count == 0)
        return rc_json_fail(reference, err, "refers to something that the file lacks");
    int found = 0;
    RC_TRY(rc_json_integer(&found, reference, 0, (int)in->count - 1, err));
    if (index)
        *index = (size_t)found;
    if (item)
        *item = in->items[found];
    return RC_OK;
}

/* Assimp recurses through the nodes, and copies one for each parent. */
static rc_status check_nodes(const rc_gltf *file, rc_arena *arena, rc_error *err)
{
    size_t *parents; /* counted from 1 */
    RC_ALLOC(parents, arena, file->nodes.count, err);
    for (size_t i = 0; i < file->nodes.count; i++)
        RC_JSON_EACH (child, rc_json_at(file->nodes.items[i], "children")) {
            size_t index = 0;
            RC_TRY(rc_gltf_look_up(&index, NULL, &file->nodes, child, err));
            if (parents[index])
                return rc_json_fail(child, err, "node %zu has two parents", index);
            parents[index] = i + 1;
        }
    for (size_t i = 0; i < file->nodes.count; i++)
        for (size_t above = parents[i], depth = 0; above; above = parents[above - 1])
            if (++depth > DEEPEST_NODE)
                return rc_json_fail(file->nodes.items[i], err,
                                    "is its own ancestor, or more than %d nodes deep", DEEPEST_NODE);
    return RC_OK;
}

/* Those of materials, texture formats and quantization are refused only where they touch what is drawn. */
static rc_status check_extension(rc_json at, rc_error *err)
{
    static const char *const known[] = {"KHR_materials_",   "KHR_texture_",          "EXT_texture_",
                                        "MSFT_texture_dds", "KHR_mesh_quantization", "KHR_lights_punctual"};
    const char *name;
    RC_TRY(rc_json_string(&name, at, err));
    for (size_t i = 0; i < RC_COUNT(known); i++)
        if (rc_text_starts_with(name, known[i]))
            return RC_OK;
    return rc_json_fail(at, err, "%.80s is not read; export the mesh without %s", name,
                        strstr(name, "compression") ? "compression" : "it");
}

rc_status rc_gltf_index(rc_gltf *out, rc_arena *arena, rc_json root, rc_error *err)
{
    *out = (rc_gltf){.root = root};
    const rc_json version = rc_json_at(rc_json_at(root, "asset"), "version");
    if (!cJSON_IsString(version.item) || !rc_text_starts_with(cJSON_GetStringValue(version.item), "2"))
        return rc_json_fail(version, err, "expected \"2.0\"; export the mesh as glTF 2");
    RC_JSON_EACH (extension, rc_json_at(root, "extensionsRequired"))
        RC_TRY(check_extension(extension, err));
    const struct {
        const char *key;
        rc_gltf_table *table;
    } tables[] = {{"accessors", &out->accessors}, {"bufferViews", &out->views}, {"buffers", &out->buffers},
                  {"nodes", &out->nodes},         {"meshes", &out->meshes},     {"skins", &out->skins},
                  {"materials", &out->materials}, {"textures", &out->textures}, {"samplers", &out->samplers},
                  {"images", &out->images}};
    for (size_t i = 0; i < RC_COUNT(tables); i++)
        RC_TRY(index_table(tables[i].table, arena, rc_json_at(root, tables[i].key), err));
    return check_nodes(out, arena, err);
}

static rc_status read_component_bytes(int *bytes, int *type, rc_json holder, rc_error *err)
{
    RC_TRY(rc_json_integer(type, rc_json_at(holder, "componentType"), BYTE, FLOAT, err));
    *bytes = *type >= UNSIGNED_INT ? 4 : *type >= SHORT ? 2 : 1;
    return RC_OK;
}

/* `holder` puts `count` elements of `size` bytes in a buffer view. */
static rc_status check_extent(bool *is_packed, const rc_gltf *file, rc_json holder, double count, double size,
                              rc_error *err)
{
    rc_json view = {0};
    RC_TRY(rc_gltf_look_up(NULL, &view, &file->views, rc_json_at(holder, "bufferView"), err));
    RC_TRY(rc_gltf_look_up(NULL, NULL, &file->buffers, rc_json_at(view, "buffer"), err));
    double offset = 0, stride = 0, length = 0;
    RC_TRY(rc_json_optional_number(&offset, holder, "byteOffset", 0, UINT32_MAX, err));
    RC_TRY(rc_json_optional_number(&stride, view, "byteStride", 0, UINT32_MAX, err));
    RC_TRY(rc_json_optional_number(&length, view, "byteLength", 0, UINT32_MAX, err));
    *is_packed &= stride <= size;
    if (offset + (count - 1) * rc_max(stride, size) + size > length)
        return rc_json_fail(holder, err, "reaches past the end of its buffer view");
    return RC_OK;
}

static rc_status check_sparse(bool *is_packed, const rc_gltf *file, rc_json sparse, double size,
                              rc_error *err)
{
    int count = 0, index_bytes = 0, type;
    RC_TRY(rc_json_integer(&count, rc_json_at(sparse, "count"), 0, MOST_ELEMENTS, err));
    RC_TRY(read_component_bytes(&index_bytes, &type, rc_json_at(sparse, "indices"), err));
    RC_TRY(check_extent(is_packed, file, rc_json_at(sparse, "indices"), count, index_bytes, err));
    RC_TRY(check_extent(is_packed, file, rc_json_at(sparse, "values"), count, size, err));
    return *is_packed ? RC_OK
                      : rc_json_fail(sparse, err,
                                     "changes interleaved data; export the mesh without sparse accessors");
}

rc_status rc_gltf_check_accessor(rc_gltf_accessor *out, const rc_gltf *file, rc_json reference, rc_error *err)
{
    static const int components[] = {1, 2, 3, 4, 16};
    rc_json accessor = {0};
    double count = 0;
    int shape = 0, type = 0, bytes = 0;
    RC_TRY(rc_gltf_look_up(NULL, &accessor, &file->accessors, reference, err));
    RC_TRY(rc_json_number(&count, rc_json_at(accessor, "count"), 1, 1e18, err));
    if (count > MOST_ELEMENTS)
        return rc_import_fail_too_many(reference.file, err);
    RC_TRY(rc_json_choice(&shape, rc_json_at(accessor, "type"),
                          RC_KEYS("SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"), err));
    RC_TRY(read_component_bytes(&bytes, &type, accessor, err));
    const rc_json view = rc_json_at(accessor, "bufferView"), sparse = rc_json_at(accessor, "sparse");
    *out = (rc_gltf_accessor){(size_t)count, components[shape], bytes, type == FLOAT,
                              !view.item && !sparse.item};
    bool is_packed = true;
    if (view.item)
        RC_TRY(check_extent(&is_packed, file, accessor, count, out->components * bytes, err));
    return sparse.item ? check_sparse(&is_packed, file, sparse, out->components * bytes, err) : RC_OK;
}

/* A space in a file's name is written as %20. */
rc_status rc_gltf_file_name(const char **out, rc_arena *arena, rc_json uri, rc_error *err)
{
    *out = NULL;
    const char *in = "data:";
    if (uri.item)
        RC_TRY(rc_json_string(&in, uri, err));
    if (rc_text_starts_with(in, "data:"))
        return RC_OK;
    char *name;
    RC_ALLOC(name, arena, strlen(in) + 1, err);
    for (*out = name; *in; in++) {
        *name++ = *in;
        if (*in == '%' && strspn(in + 1, "0123456789abcdefABCDEF") >= 2) {
            name[-1] = (char)strtol((const char[]){in[1], in[2], 0}, NULL, 16);
            in += 2;
        }
    }
    return RC_OK;
}

const char *rc_gltf_name(rc_json object, const char *otherwise)
{
    const char *name = cJSON_GetStringValue(rc_json_at(object, "name").item);
    return name ? name : otherwise;
}

rc_json rc_gltf_extension(rc_json object, const char *name)
{
    return rc_json_at(rc_json_at(object, "extensions"), name);
}

rc_json rc_gltf_weights(rc_json node, rc_json mesh)
{
    const rc_json weights = rc_json_at(rc_json_at(node, "weights").item ? node : mesh, "weights");
    RC_JSON_EACH (weight, weights)
        if (cJSON_GetNumberValue(weight.item) != 0)
            return weights;
    return (rc_json){0};
}

/* NaN, for a mode that is not stated, compares as triangles do. */
static double mode_of(rc_json primitive)
{
    return cJSON_GetNumberValue(rc_json_at(primitive, "mode").item);
}

bool rc_gltf_is_drawn(rc_json primitive)
{
    return !(mode_of(primitive) < MODE_TRIANGLES) &&
           rc_json_at(rc_json_at(primitive, "attributes"), "POSITION").item;
}

size_t rc_gltf_triangles(rc_json primitive, size_t corners)
{
    return corners >= 3 && mode_of(primitive) > MODE_TRIANGLES ? corners - 2 : corners / 3;
}
