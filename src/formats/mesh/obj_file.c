/* Assimp is given the vertices and faces alone, as one object: it skips indented lines, which renumbers the
 * vertices, and searches all earlier objects and materials for each new one. It gives every corner a vertex,
 * in the file's order, so objects and materials are runs of corners. */
#include "formats/mesh/obj_file.h"

#include "formats/mesh/assimp_import.h"
#include "formats/mesh/mtl_file.h"
#include "formats/mesh/statements.h"
#include <assimp/cimport.h>
#include <ctype.h>
#include <string.h>

static const double UNSTATED_GREY = 0.6; /* the albedo with no Kd, texture or vertex colours */

typedef struct run {
    struct run *next;
    const char *object, *material; /* the material may be NULL */
    size_t corners;
} run;

typedef struct {
    rc_import *import;
    rc_statements at;
    char *kept; /* the end of the text for Assimp, which replaces the text that has been read */
    rc_mtl_library library;
    const char *object, *material;
    run *first, *last;
    size_t run_count, corners, triangles, vertices, coloured;
} obj_reader;

static void keep(obj_reader *reader, size_t length)
{
    const size_t keyword = strlen(reader->at.keyword);
    memmove(reader->kept, reader->at.keyword, keyword);
    reader->kept[keyword] = ' ';
    memmove(reader->kept + keyword + 1, reader->at.arguments, length);
    reader->kept += keyword + 1 + length;
    *reader->kept++ = '\n'; /* at most over the terminator */
}

static size_t count_words(const char *text, size_t length)
{
    size_t count = length > 0;
#pragma omp simd reduction(+ : count)
    for (size_t i = 1; i < length; i++)
        count += (size_t)((text[i - 1] <= ' ') & (text[i] > ' '));
    return count;
}

/* Assimp would drop any other vertex without a word. */
static rc_status read_vertex(obj_reader *reader, size_t length, rc_error *err)
{
    const char *text = reader->at.arguments;
    size_t count = 0;
    for (const char *at = text; at < text + length; at += strspn(at, " \t\r"), count++) {
        if (!isdigit((unsigned char)*at) && *at != '-' && *at != '+')
            return rc_statements_fail(&reader->at, err,
                                      "a vertex takes finite numbers that start with a digit or a sign");
        at += strcspn(at, " \t\r");
    }
    if (count != 3 && count != 4 && count != 6)
        return rc_statements_fail(&reader->at, err,
                                  "a vertex of %zu numbers; expected x y z, then w or r g b at most", count);
    reader->coloured += count == 6;
    if (++reader->vertices != reader->coloured && reader->coloured)
        return rc_statements_fail(
            &reader->at, err,
            "some vertices have colours and others have none; export all alike, or as glTF");
    keep(reader, length);
    return RC_OK;
}

static rc_status read_face(obj_reader *reader, size_t length, rc_error *err)
{
    const size_t corners = count_words(reader->at.arguments, length);
    if (corners < 3)
        return rc_statements_fail(&reader->at, err, "a face needs at least three corners");
    if ((reader->triangles += corners - 2) > RC_MAX_TRIANGLES)
        return rc_import_fail_too_many(reader->at.path, err);
    if (!reader->last || reader->last->object != reader->object ||
        reader->last->material != reader->material) {
        run *added;
        RC_ALLOC(added, &reader->import->arena, 1, err);
        *added = (run){.object = reader->object, .material = reader->material};
        *(reader->last ? &reader->last->next : &reader->first) = added;
        reader->last = added;
        reader->run_count++;
    }
    reader->last->corners += corners;
    reader->corners += corners;
    keep(reader, length);
    return RC_OK;
}

static rc_status read_name(const char **name, obj_reader *reader, rc_error *err)
{
    if (!*reader->at.arguments || (*name && strcmp(*name, reader->at.arguments) == 0))
        return RC_OK;
    *name = rc_arena_printf(&reader->import->arena, "%s", reader->at.arguments);
    return *name ? RC_OK : rc_fail_memory(err);
}

static rc_status read_statement(obj_reader *reader, rc_error *err)
{
    const char *keyword = reader->at.keyword;
    const size_t length = strcspn(reader->at.arguments, "#");
    if (strcmp(keyword, "f") == 0)
        return read_face(reader, length, err);
    if (strcmp(keyword, "v") == 0)
        return read_vertex(reader, length, err);
    if (strcmp(keyword, "vt") == 0 || strcmp(keyword, "vn") == 0) {
        if (length == 0)
            return rc_statements_fail(&reader->at, err, "\"%s\" has no numbers", keyword);
        keep(reader, length);
        return RC_OK;
    }
    if (strcmp(keyword, "o") == 0 || strcmp(keyword, "g") == 0)
        return read_name(&reader->object, reader, err);
    if (strcmp(keyword, "usemtl") == 0)
        return read_name(&reader->material, reader, err);
    if (strcmp(keyword, "mtllib") == 0)
        return rc_mtl_read(&reader->library, reader->import, reader->at.arguments, err);
    if (strcmp(keyword, "surf") == 0)
        return rc_statements_fail(&reader->at, err, "a free-form surface; export it as polygons");
    return RC_OK;
}

/* The first material is for faces that name none that is defined. */
static rc_status list_materials(obj_reader *reader, rc_error *err)
{
    rc_import *import = reader->import;
    RC_TRY(rc_mtl_list(import, &reader->library, err));
    for (rc_material_source *source = import->materials; source < import->materials + import->material_count;
         source++) {
        const double unstated = reader->coloured || source->colour.path ? 1 : UNSTATED_GREY;
        if (isnan(source->material.albedo.r))
            source->material.albedo = (rc_linear_rgb){unstated, unstated, unstated};
    }
    return RC_OK;
}

static rc_status check_mesh(const obj_reader *reader, rc_error *err)
{
    const struct aiScene *scene = reader->import->scene;
    if (scene->mNumMeshes != 1 || scene->mMeshes[0]->mNumVertices != reader->corners ||
        scene->mMeshes[0]->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE))
        return rc_fail(err, RC_ERR_FORMAT, "%s: a face (\"f\") holds something other than vertex numbers",
                       reader->at.path);
    const struct aiColor4D *colours = scene->mMeshes[0]->mColors[0];
    for (size_t i = 0; colours && i < reader->corners; i++)
        if (rc_max(colours[i].r, rc_max(colours[i].g, colours[i].b)) > 2)
            return rc_fail(err, RC_ERR_FORMAT, "%s: vertex colours must run from 0 to 1, not to 255",
                           reader->at.path);
    return RC_OK;
}

static rc_status list_pieces(const obj_reader *reader, rc_error *err)
{
    rc_import *import = reader->import;
    const struct aiMesh *all = import->scene->mMeshes[0];
    RC_ALLOC(import->pieces, &import->arena, reader->run_count, err);
    unsigned first = 0, face = 0;
    const char *object = NULL;
    for (const run *at = reader->first; at;
         object = at->object, first += (unsigned)at->corners, at = at->next) {
        rc_piece *piece = &import->pieces[import->piece_count++];
        *piece = (rc_piece){.name = at->object,
                            .continues = at->object == object,
                            .material = at->material ? rc_mtl_find(import, at->material) : 0,
                            .positions = all->mVertices + first,
                            .normals = all->mNormals ? all->mNormals + first : NULL,
                            .uvs = all->mTextureCoords[0] ? all->mTextureCoords[0] + first : NULL,
                            .colours = all->mColors[0] ? all->mColors[0] + first : NULL,
                            .vertex_count = at->corners,
                            .faces = all->mFaces + face,
                            .first_index = first};
        aiIdentityMatrix4(&piece->transform);
        for (; face < all->mNumFaces && all->mFaces[face].mIndices[0] < first + at->corners; face++)
            piece->face_count++;
        if (at->material && piece->material == 0)
            RC_TRY(rc_import_note(import, at->material, "is in no material library, so it is drawn plain.",
                                  err));
    }
    return RC_OK;
}

rc_status rc_obj_read(rc_import *import, rc_bytes text, rc_error *err)
{
    obj_reader reader = {.import = import, .kept = text.data, .object = "the mesh"};
    RC_TRY(rc_statements_open(&reader.at, text, import->path, err));
    while (rc_statements_next(&reader.at))
        RC_TRY(read_statement(&reader, err));
    if (reader.triangles == 0)
        return rc_import_fail_empty(import->path, err);
    RC_TRY(list_materials(&reader, err));
    const rc_assimp_file file = {"mesh.obj", {text.data, (size_t)(reader.kept - text.data)}};
    RC_TRY(rc_assimp_import(&import->scene, &file, 1, import->path, err));
    RC_TRY(check_mesh(&reader, err));
    return list_pieces(&reader, err);
}
