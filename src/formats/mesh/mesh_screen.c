/* Assimp builds the whole scene before anything can be counted, and trusts a glTF file's sizes and nesting.
 */
#include "formats/mesh/assimp_import.h"

#include "base/text.h"
#include "formats/json/json.h"
#include <rigcal/file.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_BYTES = 20, DEEPEST_NODE = 256, MOST_ELEMENTS = 3 * RC_MAX_TRIANGLES };

static rc_status fail_too_many(const char *path, rc_error *err)
{
    return rc_fail(err, RC_ERR_LIMIT, "%s: the mesh has more than %d triangles, which is the limit", path,
                   RC_MAX_TRIANGLES);
}

/* A face of n corners makes n - 2 triangles. */
static rc_status screen_obj(FILE *file, const char *path, rc_error *err)
{
    char *line = NULL;
    size_t room = 0;
    long triangles = 0;
    while (triangles <= RC_MAX_TRIANGLES && getline(&line, &room, file) > 0) {
        const char *at = line + strspn(line, " \t");
        if (at[0] != 'f' || (at[1] != ' ' && at[1] != '\t'))
            continue;
        int corners = 0;
        for (at++; *at && *at != '#'; at++)
            corners += at[-1] <= ' ' && *at > ' ';
        triangles += rc_max_int(corners - 2, 0);
    }
    free(line);
    if (triangles == 0)
        return rc_fail(err, RC_ERR_FORMAT,
                       "%s: the mesh is empty: it has no triangles (\"f\" lines in UTF-8 text)", path);
    return triangles > RC_MAX_TRIANGLES ? fail_too_many(path, err) : RC_OK;
}

/* The items of one of the document's arrays, by index. */
typedef struct {
    rc_json *items;
    size_t count;
} table;

typedef struct {
    rc_arena arena;
    table accessors, views, nodes, meshes;
} gltf;

static rc_status index_table(table *out, rc_arena *arena, rc_json array, rc_error *err)
{
    size_t count = 0;
    if (array.item)
        RC_TRY(rc_json_array(&count, array, 0, SIZE_MAX, err));
    RC_ALLOC(out->items, arena, count, err);
    RC_JSON_EACH (item, array)
        out->items[out->count++] = item;
    return RC_OK;
}

static rc_status look_up(int *index, const table *in, rc_json reference, rc_error *err)
{
    if (in->count == 0)
        return rc_json_fail(reference, err, "refers to something that the file lacks");
    return rc_json_integer(index, reference, 0, (int)in->count - 1, err);
}

static rc_status optional_size(double *out, rc_json object, const char *key, rc_error *err)
{
    *out = 0;
    return rc_json_at(object, key).item ? rc_json_number(out, rc_json_at(object, key), 0, UINT32_MAX, err)
                                        : RC_OK;
}

/* Gives the accessor's count, once its elements are known to be of the `least` to `most` components that
 * Assimp will read, and to lie within their buffer view. */
static rc_status check_accessor(double *count, const gltf *file, rc_json reference, int least, int most,
                                rc_error *err)
{
    enum { BYTE = 5120, SHORT = 5122, UNSIGNED_INT = 5125, FLOAT = 5126 };
    int index, shape, component;
    RC_TRY(look_up(&index, &file->accessors, reference, err));
    const rc_json accessor = file->accessors.items[index];
    RC_TRY(rc_json_number(count, rc_json_at(accessor, "count"), 0, 1e18, err));
    if (*count > MOST_ELEMENTS)
        return fail_too_many(reference.file, err);
    if (*count < 1)
        return rc_json_fail(accessor, err, "the mesh is empty: it has no triangles");
    RC_TRY(
        rc_json_choice(&shape, rc_json_at(accessor, "type"), RC_KEYS("SCALAR", "VEC2", "VEC3", "VEC4"), err));
    RC_TRY(rc_json_integer(&component, rc_json_at(accessor, "componentType"), BYTE, FLOAT, err));
    if (shape + 1 < least || shape + 1 > most)
        return rc_json_fail(reference, err, "its accessor has %d components, not %d", shape + 1, least);
    if (least == most && least > 1 && component != FLOAT)
        return rc_json_fail(reference, err, "is stored as integers; export the mesh without quantization");
    if (!rc_json_at(accessor, "bufferView").item)
        return rc_json_fail(accessor, err, "has no data of its own; export the mesh without compression");
    RC_TRY(look_up(&index, &file->views, rc_json_at(accessor, "bufferView"), err));
    double offset, stride, length;
    RC_TRY(optional_size(&offset, accessor, "byteOffset", err));
    RC_TRY(optional_size(&stride, file->views.items[index], "byteStride", err));
    RC_TRY(optional_size(&length, file->views.items[index], "byteLength", err));
    const double element = (shape + 1) * (component >= UNSIGNED_INT ? 4 : component >= SHORT ? 2 : 1);
    if (offset + (*count - 1) * rc_max(stride, element) + element > length)
        return rc_json_fail(accessor, err, "reaches past the end of its buffer view");
    return RC_OK;
}

static rc_status check_primitive(double *triangles, const gltf *file, rc_json primitive, rc_error *err)
{
    static const struct {
        const char *prefix;
        int least, most;
    } kinds[] = {
        {"POSITION", 3, 3}, {"NORMAL", 3, 3}, {"TANGENT", 4, 4}, {"TEXCOORD", 2, 2}, {"COLOR", 3, 4}};
    const rc_json attributes = rc_json_at(primitive, "attributes"),
                  indices = rc_json_at(primitive, "indices");
    double vertices, count, mode;
    RC_TRY(check_accessor(&vertices, file, rc_json_at(attributes, "POSITION"), 3, 3, err));
    RC_JSON_EACH (attribute, attributes)
        for (size_t i = 0; i < RC_COUNT(kinds); i++) {
            if (strncmp(attribute.key, kinds[i].prefix, strlen(kinds[i].prefix)) != 0)
                continue;
            RC_TRY(check_accessor(&count, file, attribute, kinds[i].least, kinds[i].most, err));
            if (count != vertices)
                return rc_json_fail(attribute, err, "has %.0f values for %.0f vertices", count, vertices);
        }
    count = vertices;
    if (indices.item)
        RC_TRY(check_accessor(&count, file, indices, 1, 1, err));
    RC_TRY(optional_size(&mode, primitive, "mode", err));
    const bool strip_or_fan = mode > 4;
    if (count < 3)
        return rc_json_fail(primitive, err, "has too few vertices for a triangle");
    *triangles += strip_or_fan ? count - 2 : floor(count / 3);
    return *triangles > RC_MAX_TRIANGLES ? fail_too_many(primitive.file, err) : RC_OK;
}

/* Nodes must form shallow trees: Assimp recurses through them, and copies a node for each parent. */
static rc_status check_nodes(gltf *file, rc_error *err)
{
    size_t *parents; /* counted from 1 */
    RC_ALLOC(parents, &file->arena, file->nodes.count, err);
    for (size_t i = 0; i < file->nodes.count; i++)
        RC_JSON_EACH (child, rc_json_at(file->nodes.items[i], "children")) {
            int index;
            RC_TRY(look_up(&index, &file->nodes, child, err));
            if (parents[index])
                return rc_json_fail(child, err, "node %d has two parents", index);
            parents[index] = i + 1;
        }
    for (size_t i = 0; i < file->nodes.count; i++)
        for (size_t above = parents[i], depth = 0; above; above = parents[above - 1])
            if (++depth > DEEPEST_NODE)
                return rc_json_fail(file->nodes.items[i], err,
                                    "is its own ancestor, or more than %d nodes deep", DEEPEST_NODE);
    return RC_OK;
}

static rc_status check_gltf(void *out, rc_json root, rc_error *err)
{
    gltf *file = out;
    RC_TRY(index_table(&file->accessors, &file->arena, rc_json_at(root, "accessors"), err));
    RC_TRY(index_table(&file->views, &file->arena, rc_json_at(root, "bufferViews"), err));
    RC_TRY(index_table(&file->nodes, &file->arena, rc_json_at(root, "nodes"), err));
    RC_TRY(index_table(&file->meshes, &file->arena, rc_json_at(root, "meshes"), err));
    double triangles = 0;
    for (size_t i = 0; i < file->meshes.count; i++)
        RC_JSON_EACH (primitive, rc_json_at(file->meshes.items[i], "primitives"))
            RC_TRY(check_primitive(&triangles, file, primitive, err));
    if (triangles == 0)
        return rc_fail(err, RC_ERR_FORMAT, "%s: the mesh is empty: it has no triangles", root.file);
    return check_nodes(file, err);
}

static rc_status screen_gltf(gltf *document, FILE *file, const char *path, rc_error *err)
{
    unsigned char header[GLB_HEADER_BYTES];
    if (fread(header, 1, sizeof header, file) != sizeof header || memcmp(header, "glTF", 4) != 0) {
        if (rc_text_ends_with(path, ".glb"))
            return rc_fail(err, RC_ERR_FORMAT,
                           "%s: not a GLB file: it does not start with a whole \"glTF\" header", path);
        return rc_json_read_file(document, check_gltf, path, err);
    }
    const size_t size =
        header[12] | (size_t)header[13] << 8 | (size_t)header[14] << 16 | (size_t)header[15] << 24;
    if (size > RC_MAX_JSON_BYTES)
        return rc_fail(err, RC_ERR_LIMIT, "%s: its JSON chunk is over the limit of %d MB", path,
                       RC_MAX_JSON_BYTES >> 20);
    char *text;
    RC_ALLOC(text, &document->arena, size + 1, err);
    if (fread(text, 1, size, file) != size)
        return rc_fail(err, RC_ERR_FORMAT, "%s: the file ends inside its JSON chunk", path);
    return rc_json_read_text(document, check_gltf, text, strlen(text), path, err);
}

rc_status rc_import_screen(const char *path, bool is_obj, rc_error *err)
{
    FILE *file;
    RC_TRY(rc_file_open(&file, path, err));
    gltf document = {0};
    const rc_status status = is_obj ? screen_obj(file, path, err) : screen_gltf(&document, file, path, err);
    rc_arena_free(&document.arena);
    fclose(file);
    return status;
}
