/* Flattens an imported scene into one mesh in the rig's frame. */
#include "formats/mesh/mesh_file.h"

#include "base/text.h"
#include "formats/json/json.h"
#include "formats/mesh/assimp_import.h"
#include "os/path.h"
#include <assimp/cimport.h>
#include <string.h>

enum { MAX_LANDMARKS = 1000 };

/* One mesh of the file where one node puts it. */
typedef struct {
    const struct aiMesh *mesh;
    const struct aiNode *node;
    struct aiMatrix4x4 transform;
} instance;

typedef struct {
    const rc_import *import;
    rc_mesh *mesh;
    bool has_colours;
    const struct aiNode *last_node;
} flattening;

typedef rc_status instance_visitor(flattening *work, const instance *at, rc_error *err);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than Assimp's own walk of the nodes
static rc_status visit(flattening *work, instance_visitor *visitor, const struct aiNode *node,
                       struct aiMatrix4x4 transform, rc_error *err)
{
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        RC_TRY(
            visitor(work, &(instance){work->import->scene->mMeshes[node->mMeshes[i]], node, transform}, err));
    for (unsigned i = 0; i < node->mNumChildren; i++)
        RC_TRY(visit(work, visitor, node->mChildren[i], transform, err));
    return RC_OK;
}

static rc_status count_instance(flattening *work, const instance *at, rc_error *err)
{
    rc_mesh *mesh = work->mesh;
    mesh->vertex_count += at->mesh->mNumVertices;
    mesh->triangle_count += at->mesh->mNumFaces;
    mesh->part_count++;
    work->has_colours |= at->mesh->mColors[0] != NULL;
    if (mesh->triangle_count > RC_MAX_TRIANGLES || mesh->vertex_count > 3 * (size_t)RC_MAX_TRIANGLES)
        return rc_fail(err, RC_ERR_LIMIT, "%s: over the limit of %d triangles, or of three vertices for each",
                       work->import->path, RC_MAX_TRIANGLES);
    return RC_OK;
}

static rc_vec3 combine(const rc_vec3 columns[3], struct aiVector3D v)
{
    return rc_vec3_add(rc_vec3_scale(columns[0], v.x),
                       rc_vec3_add(rc_vec3_scale(columns[1], v.y), rc_vec3_scale(columns[2], v.z)));
}

/* Each node is a part, whose kind comes from its name, or else from whether it has vertex colours. */
static void start_part(flattening *work, const instance *at)
{
    const char *name = at->node->mName.data;
    rc_part_kind kind =
        at->mesh->mColors[0] && !rc_text_starts_with(name, "object") ? RC_PART_WORLD : RC_PART_OBJECT;
    if (rc_text_starts_with(name, "figure"))
        kind = RC_PART_FIGURE;
    rc_mesh *mesh = work->mesh;
    if (at->node != work->last_node || kind != mesh->parts[mesh->part_count - 1].kind)
        mesh->parts[mesh->part_count++] = (rc_part){kind, mesh->triangle_count};
    work->last_node = at->node;
}

static rc_status add_instance(flattening *work, const instance *at, rc_error *err)
{
    start_part(work, at);
    rc_mesh *mesh = work->mesh;
    const struct aiMesh *source = at->mesh;
    const struct aiMatrix4x4 *m = &at->transform;
    const rc_vec3 axes[3] = {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}};
    /* Normals go by the cofactors; a mirror turns them and the winding inside out. */
    const rc_vec3 cofactors[3] = {rc_vec3_cross(axes[1], axes[2]), rc_vec3_cross(axes[2], axes[0]),
                                  rc_vec3_cross(axes[0], axes[1])};
    const bool mirrored = rc_vec3_dot(axes[0], cofactors[0]) < 0;
    const struct aiVector3D *uv =
        source->mTextureCoords[rc_import_uv_set(work->import, source->mMaterialIndex)];
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        rc_vertex *vertex = &mesh->vertices[first + i];
        rc_floats_from_vec3(vertex->position_m,
                            rc_vec3_add(combine(axes, source->mVertices[i]), (rc_vec3){m->a4, m->b4, m->c4}));
        if (!isfinite(vertex->position_m[0] + vertex->position_m[1] + vertex->position_m[2]))
            return rc_fail(err, RC_ERR_FORMAT,
                           "%s: vertex %u of \"%s\" has a position that is not a finite number",
                           work->import->path, i, at->node->mName.data);
        const rc_vec3 normal =
            source->mNormals ? rc_vec3_unit(combine(cofactors, source->mNormals[i])) : (rc_vec3){0};
        if (isfinite(normal.x + normal.y + normal.z))
            rc_floats_from_vec3(vertex->normal, rc_vec3_scale(normal, mirrored ? -1 : 1));
        if (uv && isfinite(uv[i].x + uv[i].y)) {
            vertex->uv[0] = uv[i].x;
            vertex->uv[1] = 1 - uv[i].y; /* Assimp's origin is the bottom left */
        }
        const struct aiColor4D c =
            source->mColors[0] ? source->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        if (mesh->colours)
            rc_floats_from_vec3(mesh->colours[first + i],
                                (rc_vec3){rc_clamp(c.r, 0, 1), rc_clamp(c.g, 0, 1), rc_clamp(c.b, 0, 1)});
    }
    mesh->vertex_count += source->mNumVertices;
    for (const struct aiFace *face = source->mFaces; face < source->mFaces + source->mNumFaces; face++)
        if (face->mNumIndices == 3)
            mesh->triangles[mesh->triangle_count++] =
                (rc_triangle){{first + face->mIndices[0], first + face->mIndices[1 + mirrored],
                               first + face->mIndices[2 - mirrored]},
                              source->mMaterialIndex};
    return RC_OK;
}

/* The head is taken to be the top 0.25 m. Materials with holes are hair. */
static bool lacks_albedo(const rc_mesh *mesh)
{
    const double neck_m = rc_mesh_bounds(mesh, 0, mesh->triangle_count).high_m.y - 0.25;
    double unknown_less_known = 0;
    for (const rc_triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++) {
        const rc_material *material = &mesh->materials[t->material];
        rc_vec3 at[3];
        for (int i = 0; i < 3; i++)
            at[i] = rc_vec3_from_floats(mesh->vertices[t->corners[i]].position_m);
        if (rc_max(at[0].y, rc_max(at[1].y, at[2].y)) >= neck_m && material->alpha_cutoff == 0)
            unknown_less_known +=
                (material->albedo_unknown ? 1 : -1) *
                rc_vec3_length(rc_vec3_cross(rc_vec3_sub(at[1], at[0]), rc_vec3_sub(at[2], at[0])));
    }
    return unknown_less_known > 0;
}

static rc_status flatten(rc_mesh *mesh, const rc_import *import, rc_error *err)
{
    flattening work = {.import = import, .mesh = mesh};
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    const struct aiNode *root = import->scene->mRootNode;
    if (root)
        RC_TRY(visit(&work, count_instance, root, identity, err));
    RC_ALLOC(mesh->vertices, &mesh->arena, mesh->vertex_count, err);
    RC_ALLOC(mesh->triangles, &mesh->arena, mesh->triangle_count, err);
    RC_ALLOC(mesh->parts, &mesh->arena, mesh->part_count, err);
    if (work.has_colours)
        RC_ALLOC(mesh->colours, &mesh->arena, mesh->vertex_count, err);
    mesh->vertex_count = mesh->triangle_count = mesh->part_count = 0;
    if (root)
        RC_TRY(visit(&work, add_instance, root, identity, err));
    if (mesh->triangle_count == 0)
        return rc_fail(err, RC_ERR_FORMAT, "%s: the mesh is empty: it has no triangles", import->path);
    RC_TRY(rc_import_materials(mesh, import, err));
    for (size_t i = 0; i < mesh->material_count; i++)
        mesh->materials[i].albedo_unknown = !mesh->materials[i].texture.rgba && !mesh->colours;
    mesh->albedo_unknown = lacks_albedo(mesh);
    return RC_OK;
}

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

rc_status rc_mesh_load(rc_mesh *out, const char *path, rc_error *err)
{
    *out = (rc_mesh){0};
    rc_path found;
    RC_TRY(rc_path_resolve(&found, NULL, path, err));
    rc_import import;
    RC_TRY(rc_import_open(&import, found.text, err));
    rc_status status = flatten(out, &import, err);
    aiReleaseImport(import.scene);
    if (status == RC_OK)
        status = load_landmarks(out, found.text, err);
    if (status != RC_OK) {
        rc_arena_free(&out->arena);
        *out = (rc_mesh){0};
    }
    return status;
}
