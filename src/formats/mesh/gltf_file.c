#include "formats/mesh/gltf_file.h"

#include "base/text.h"
#include "formats/mesh/gltf_outline.h"
#include "formats/mesh/gltf_pose.h"
#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

typedef struct {
    rc_import *import;
    rc_bytes binary;
    rc_gltf file;
    rc_gltf_place *places;
    size_t *shown; /* the nodes that have triangles, in the scene's order */
    size_t shown_count, piece_count, triangles, vertices;
} gltf_reader;

// NOLINTNEXTLINE(misc-no-recursion): no deeper than rc_gltf_index allows
static rc_status place_nodes(gltf_reader *reader, const struct aiNode *node, struct aiMatrix4x4 transform,
                             rc_error *err)
{
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    char *end;
    const size_t index = strtoul(node->mName.data, &end, 10);
    if (end != node->mName.data) { /* or it is a root that Assimp added */
        if (reader->places[index].node)
            return rc_json_fail(reader->file.nodes.items[index], err, "is in the scene twice");
        reader->places[index] = (rc_gltf_place){node, transform};
        if (node->mNumMeshes)
            reader->shown[reader->shown_count++] = index;
    }
    for (unsigned i = 0; i < node->mNumMeshes; i++, reader->piece_count++) {
        const struct aiMesh *mesh = reader->import->scene->mMeshes[node->mMeshes[i]];
        reader->triangles += mesh->mNumFaces;
        reader->vertices += mesh->mNumVertices;
    }
    if (reader->triangles > RC_MAX_TRIANGLES || reader->vertices > 3 * (size_t)RC_MAX_TRIANGLES)
        return rc_fail(err, RC_ERR_LIMIT, "%s: over the limit of %d triangles, or of three vertices for each",
                       reader->import->path, RC_MAX_TRIANGLES);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        RC_TRY(place_nodes(reader, node->mChildren[i], transform, err));
    return RC_OK;
}

static rc_status describe_piece(rc_piece *piece, const gltf_reader *reader, const struct aiMesh *mesh,
                                rc_json primitive, rc_error *err)
{
    const rc_gltf *file = &reader->file;
    const rc_json indices = rc_json_at(primitive, "indices"), material = rc_json_at(primitive, "material");
    rc_gltf_accessor corners = {.count = mesh->mNumVertices}, colours = {0};
    if (indices.item)
        RC_TRY(rc_gltf_check_accessor(&corners, file, indices, err));
    if (mesh->mNumFaces != rc_gltf_triangles(primitive, corners.count)) /* Assimp drops such triangles */
        return rc_json_fail(primitive, err, "its indices name vertices that it lacks");
    if (mesh->mColors[0])
        RC_TRY(rc_gltf_check_accessor(&colours, file,
                                      rc_json_at(rc_json_at(primitive, "attributes"), "COLOR_0"), err));
    *piece = (rc_piece){.material = material.item ? (size_t)material.item->valueint : file->materials.count,
                        .positions = mesh->mVertices,
                        .normals = mesh->mNormals,
                        .uvs = mesh->mTextureCoords[0],
                        .colours = mesh->mColors[0],
                        .has_alpha = colours.components == 4,
                        .vertex_count = mesh->mNumVertices,
                        .triangle_count = mesh->mNumFaces};
    RC_ALLOC(piece->triangles, &reader->import->arena, mesh->mNumFaces, err);
    for (size_t i = 0; i < 3 * piece->triangle_count; i++)
        piece->triangles[i / 3][i % 3] = mesh->mFaces[i / 3].mIndices[i % 3];
    return RC_OK;
}

static rc_status pose_piece(rc_piece *piece, gltf_reader *reader, const struct aiMesh *mesh, rc_json node,
                            rc_json shape, rc_error *err)
{
    rc_arena *arena = &reader->import->arena;
    RC_TRY(rc_gltf_morph(piece, arena, mesh, rc_gltf_weights(node, shape), err));
    if (!rc_json_at(node, "skin").item)
        return RC_OK;
    rc_json skin = {0};
    RC_TRY(rc_gltf_look_up(NULL, &skin, &reader->file.skins, rc_json_at(node, "skin"), err));
    if ((int)mesh->mNumBones != cJSON_GetArraySize(rc_json_at(skin, "joints").item))
        return rc_json_fail(shape, err, "has two skins; export each figure with a mesh of its own");
    return rc_gltf_skin(piece, arena, mesh, skin, reader->places, err);
}

static rc_status add_pieces(gltf_reader *reader, size_t index, rc_error *err)
{
    rc_import *import = reader->import;
    const rc_gltf_place *place = &reader->places[index];
    rc_json node = reader->file.nodes.items[index], shape = {0};
    RC_TRY(rc_gltf_look_up(NULL, &shape, &reader->file.meshes, rc_json_at(node, "mesh"), err));
    const char *name = rc_arena_printf(&import->arena, "%s", rc_gltf_name(node, "an unnamed node"));
    if (!name)
        return rc_fail_memory(err);
    unsigned drawn = 0;
    RC_JSON_EACH (primitive, rc_json_at(shape, "primitives")) {
        if (!rc_gltf_is_drawn(primitive) || drawn == place->node->mNumMeshes)
            continue;
        const struct aiMesh *mesh = import->scene->mMeshes[place->node->mMeshes[drawn]];
        rc_piece *piece = &import->pieces[import->piece_count++];
        RC_TRY(describe_piece(piece, reader, mesh, primitive, err));
        piece->name = name;
        piece->continues = drawn++ > 0;
        piece->transform = place->transform;
        RC_TRY(pose_piece(piece, reader, mesh, node, shape, err));
    }
    return RC_OK;
}

static rc_status read_document(void *out, rc_json root, rc_error *err)
{
    gltf_reader *reader = out;
    rc_import *import = reader->import;
    RC_TRY(rc_gltf_index(&reader->file, &import->arena, root, err));
    RC_TRY(rc_gltf_import_outline(import, &reader->file, reader->binary, err));
    RC_ALLOC(reader->places, &import->arena, reader->file.nodes.count, err);
    RC_ALLOC(reader->shown, &import->arena, reader->file.nodes.count, err);
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    if (import->scene->mRootNode)
        RC_TRY(place_nodes(reader, import->scene->mRootNode, identity, err));
    RC_ALLOC(import->pieces, &import->arena, reader->piece_count, err);
    for (size_t i = 0; i < reader->shown_count; i++)
        RC_TRY(add_pieces(reader, reader->shown[i], err));
    return RC_OK;
}

/* Takes a chunk from the front of `rest`. */
static rc_status take_chunk(rc_bytes *chunk, rc_bytes *rest, const char *kind, const char *path,
                            rc_error *err)
{
    size_t size = 0;
    for (size_t i = 0; i < 4 && i < rest->size; i++)
        size |= (size_t)(unsigned char)rest->data[i] << 8 * i;
    if (rest->size < CHUNK_HEADER_BYTES + size)
        return rc_fail(err, RC_ERR_FORMAT, "%s: the file ends inside its %s chunk", path, kind);
    *chunk = (rc_bytes){rest->data + CHUNK_HEADER_BYTES, size};
    *rest = (rc_bytes){chunk->data + size, rest->size - CHUNK_HEADER_BYTES - size};
    return RC_OK;
}

rc_status rc_gltf_read(rc_import *import, rc_bytes bytes, rc_error *err)
{
    const char *path = import->path;
    gltf_reader reader = {.import = import};
    rc_bytes json = bytes;
    if (bytes.size >= GLB_HEADER_BYTES && memcmp(bytes.data, "glTF", 4) == 0) {
        rc_bytes rest = {bytes.data + GLB_HEADER_BYTES, bytes.size - GLB_HEADER_BYTES};
        RC_TRY(take_chunk(&json, &rest, "JSON", path, err));
        if (rest.size > 0)
            RC_TRY(take_chunk(&reader.binary, &rest, "binary", path, err));
        json.data[json.size] = '\0'; /* over a header that has been read, or the terminator */
        json.size = strlen(json.data);
    } else if (rc_text_ends_with(path, ".glb")) {
        return rc_fail(err, RC_ERR_FORMAT,
                       "%s: not a GLB file: it does not start with a whole \"glTF\" header", path);
    }
    if (json.size > RC_MAX_JSON_BYTES)
        return rc_fail(err, RC_ERR_LIMIT, "%s: its JSON is over the limit of %d MB", path,
                       RC_MAX_JSON_BYTES >> 20);
    return rc_json_read_text(&reader, read_document, json.data, json.size, path, err);
}
