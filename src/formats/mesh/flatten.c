#include "formats/mesh/flatten.h"

#include "base/text.h"
#include "formats/mesh/textures.h"
#include "scene/mesh.h"

static const double HEAD_HEIGHT_M = 0.25; /* the top of a mesh is taken for its head */
static const double ALPHA_STEP = 1.0 / 255;

typedef struct {
    bool loaded, has_holes;
} material_state;

typedef struct {
    rc_import *import;
    rc_mesh *mesh;
    material_state *states; /* for each of the import's materials, which the mesh's begin with */
    rc_texture_cache *textures;
    uint32_t hidden; /* a material that is all hole, or 0 until one is needed */
} flattening;

static rc_vec3 combine(const rc_vec3 columns[3], struct aiVector3D v)
{
    return rc_vec3_add(rc_vec3_scale(columns[0], v.x),
                       rc_vec3_add(rc_vec3_scale(columns[1], v.y), rc_vec3_scale(columns[2], v.z)));
}

/* Each node is a part, whose kind comes from its name, or else from whether it has vertex colours. */
static void start_part(rc_mesh *mesh, const rc_piece *piece)
{
    rc_part_kind kind =
        piece->colours && !rc_text_starts_with(piece->name, "object") ? RC_PART_WORLD : RC_PART_OBJECT;
    if (rc_text_starts_with(piece->name, "figure"))
        kind = RC_PART_FIGURE;
    if (!piece->continues || kind != mesh->parts[mesh->part_count - 1].kind)
        mesh->parts[mesh->part_count++] = (rc_part){kind, mesh->triangle_count};
}

static void place_uv(float out[2], const double transform[2][3], struct aiVector3D from_bottom)
{
    for (int i = 0; i < 2; i++) {
        out[i] = (float)(transform[i][0] * from_bottom.x + transform[i][1] * (1 - from_bottom.y) +
                         transform[i][2]);
        out[i] = isfinite(out[i]) ? out[i] : 0;
    }
}

static rc_status add_vertices(flattening *work, bool *mirrored, const rc_piece *piece, rc_error *err)
{
    rc_mesh *mesh = work->mesh;
    const rc_material_source *source = &work->import->materials[piece->material];
    const struct aiMatrix4x4 *m = &piece->transform;
    const rc_vec3 axes[3] = {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}};
    /* Normals go by the cofactors; a mirror turns them and the winding inside out. */
    const rc_vec3 cofactors[3] = {rc_vec3_cross(axes[1], axes[2]), rc_vec3_cross(axes[2], axes[0]),
                                  rc_vec3_cross(axes[0], axes[1])};
    *mirrored = rc_vec3_dot(axes[0], cofactors[0]) < 0;
    for (size_t i = 0; i < piece->vertex_count; i++, mesh->vertex_count++) {
        rc_vertex *vertex = &mesh->vertices[mesh->vertex_count];
        rc_floats_from_vec3(vertex->position_m,
                            rc_vec3_add(combine(axes, piece->positions[i]), (rc_vec3){m->a4, m->b4, m->c4}));
        if (!isfinite(vertex->position_m[0] + vertex->position_m[1] + vertex->position_m[2]))
            return rc_fail(err, RC_ERR_FORMAT,
                           "%s: vertex %zu of \"%s\" has a position that is not a finite number",
                           work->import->path, i, piece->name);
        const rc_vec3 normal =
            piece->normals ? rc_vec3_unit(combine(cofactors, piece->normals[i])) : (rc_vec3){0};
        if (isfinite(normal.x + normal.y + normal.z))
            rc_floats_from_vec3(vertex->normal, rc_vec3_scale(normal, *mirrored ? -1 : 1));
        if (piece->uvs)
            place_uv(vertex->uv, source->uv_transform, piece->uvs[i]);
        const struct aiColor4D c = piece->colours ? piece->colours[i] : (struct aiColor4D){1, 1, 1, 1};
        if (mesh->colours)
            rc_floats_from_vec3(mesh->colours[mesh->vertex_count],
                                (rc_vec3){rc_clamp(c.r, 0, 1), rc_clamp(c.g, 0, 1), rc_clamp(c.b, 0, 1)});
    }
    return RC_OK;
}

static rc_status load_material(flattening *work, const rc_piece *piece, rc_error *err)
{
    const rc_material_source *source = &work->import->materials[piece->material];
    rc_material *material = &work->mesh->materials[piece->material];
    material_state *state = &work->states[piece->material];
    if (!state->loaded) {
        state->loaded = true;
        RC_TRY(rc_texture_load(&material->texture, &state->has_holes, &work->textures, work->import, source,
                               err));
        material->alpha_cutoff /= rc_max(source->alpha, 1e-6);
    }
    material->albedo_unknown |= !rc_image_source_is_set(source->colour) && !piece->colours;
    if (material->texture.rgba && !piece->uvs)
        return rc_fail(err, RC_ERR_FORMAT,
                       "%s: \"%s\" lacks the texture coordinates that material \"%s\" needs; export the mesh "
                       "with its UVs",
                       work->import->path, piece->name, material->name);
    return RC_OK;
}

static rc_status hide(flattening *work, rc_triangle *triangle, rc_error *err)
{
    rc_mesh *mesh = work->mesh;
    if (!work->hidden) {
        work->hidden = (uint32_t)mesh->material_count++;
        rc_material *hidden = &mesh->materials[work->hidden];
        *hidden = (rc_material){"hidden", .texture = {.width = 1, .height = 1}, .alpha_cutoff = 1};
        RC_ALLOC(hidden->texture.rgba, &mesh->arena, 4, err);
        RC_TRY(rc_import_note(work->import, mesh->materials[triangle->material].name,
                              "is not drawn where its alpha is under the cutoff.", err));
    }
    triangle->material = work->hidden;
    return RC_OK;
}

/* The renderer tests a texture's alpha alone, so the other sources of it are settled here for each triangle.
 * One alpha on all of a piece's vertices goes into a copy of its material. */
static rc_status apply_alpha(flattening *work, rc_triangle *triangles, const rc_piece *piece, rc_error *err)
{
    rc_mesh *mesh = work->mesh;
    bool varies = false;
    for (size_t i = 1; piece->has_alpha && i < piece->vertex_count; i++)
        varies |= fabsf(piece->colours[i].a - piece->colours[0].a) > ALPHA_STEP / 2;
    size_t index = piece->material;
    if (piece->has_alpha && !varies && piece->colours[0].a < 1) {
        mesh->materials[index = mesh->material_count++] = mesh->materials[piece->material];
        mesh->materials[index].alpha_cutoff /= rc_max(piece->colours[0].a, 1e-6);
    }
    const double cutoff = mesh->materials[index].alpha_cutoff;
    const double solid = work->states[piece->material].has_holes ? 1 - ALPHA_STEP : cutoff;
    for (size_t t = 0; t < piece->triangle_count; t++) {
        double least = 1, most = varies ? 0 : 1;
        for (int i = 0; varies && i < 3; i++) {
            const double alpha = piece->colours[piece->triangles[t][i]].a;
            least = rc_min(least, alpha);
            most = rc_max(most, alpha);
        }
        triangles[t].material = (uint32_t)index;
        if (most < cutoff)
            RC_TRY(hide(work, &triangles[t], err));
        else if (least < solid)
            return rc_fail(
                err, RC_ERR_FORMAT,
                "%s: \"%s\" fades by the alpha of its vertex colours, which rigcal cannot draw; bake "
                "that into the texture of material \"%s\", or export without vertex colours",
                work->import->path, piece->name, mesh->materials[index].name);
    }
    return RC_OK;
}

static rc_status add_piece(flattening *work, const rc_piece *piece, rc_error *err)
{
    rc_mesh *mesh = work->mesh;
    start_part(mesh, piece);
    RC_TRY(load_material(work, piece, err));
    const uint32_t shift = (uint32_t)mesh->vertex_count;
    bool mirrored;
    RC_TRY(add_vertices(work, &mirrored, piece, err));
    rc_triangle *triangles = mesh->triangles + mesh->triangle_count;
    for (size_t t = 0; t < piece->triangle_count; t++) {
        const uint32_t *corners = piece->triangles[t];
        triangles[t] =
            (rc_triangle){{shift + corners[0], shift + corners[1 + mirrored], shift + corners[2 - mirrored]},
                          (uint32_t)piece->material};
    }
    mesh->triangle_count += piece->triangle_count;
    return mesh->materials[piece->material].alpha_cutoff > 0 ? apply_alpha(work, triangles, piece, err)
                                                             : RC_OK;
}

/* By area, over the head. Materials with holes are hair. */
static bool lacks_albedo(const rc_mesh *mesh)
{
    size_t unknown = 0;
    for (size_t i = 0; i < mesh->material_count; i++)
        unknown += mesh->materials[i].albedo_unknown;
    if (unknown == 0)
        return false;
    double top_m = -INFINITY, unknown_less_known = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        top_m = rc_max(top_m, mesh->vertices[i].position_m[1]);
    for (const rc_triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++) {
        const rc_material *material = &mesh->materials[t->material];
        rc_vec3 at[3];
        for (int i = 0; i < 3; i++)
            at[i] = rc_vec3_from_floats(mesh->vertices[t->corners[i]].position_m);
        const double area =
            rc_vec3_length(rc_vec3_cross(rc_vec3_sub(at[1], at[0]), rc_vec3_sub(at[2], at[0])));
        const bool is_hair = material->alpha_cutoff > 0 && material->texture.rgba;
        if (!is_hair && rc_max(at[0].y, rc_max(at[1].y, at[2].y)) >= top_m - HEAD_HEIGHT_M)
            unknown_less_known += material->albedo_unknown ? area : -area;
    }
    return unknown_less_known > 0;
}

static rc_status allocate(flattening *work, rc_error *err)
{
    rc_import *import = work->import;
    rc_mesh *mesh = work->mesh;
    size_t vertices = 0, triangles = 0, materials = import->material_count + 1;
    bool has_colours = false;
    for (const rc_piece *piece = import->pieces; piece < import->pieces + import->piece_count; piece++) {
        vertices += piece->vertex_count;
        triangles += piece->triangle_count;
        materials += piece->has_alpha;
        has_colours |= piece->colours != NULL;
    }
    if (triangles == 0)
        return rc_import_fail_empty(import->path, err);
    RC_ALLOC(mesh->vertices, &mesh->arena, vertices, err);
    RC_ALLOC(mesh->triangles, &mesh->arena, triangles, err);
    RC_ALLOC(mesh->parts, &mesh->arena, import->piece_count, err);
    RC_ALLOC(mesh->materials, &mesh->arena, materials, err);
    RC_ALLOC(work->states, &import->arena, import->material_count, err);
    if (has_colours)
        RC_ALLOC(mesh->colours, &mesh->arena, vertices, err);
    return RC_OK;
}

rc_status rc_import_flatten(rc_import *import, rc_error *err)
{
    rc_mesh *mesh = import->mesh;
    flattening work = {.import = import, .mesh = mesh};
    RC_TRY(allocate(&work, err));
    for (; mesh->material_count < import->material_count; mesh->material_count++)
        if (!isnan(import->materials[mesh->material_count].material.albedo.r)) /* or no piece uses it */
            mesh->materials[mesh->material_count] = import->materials[mesh->material_count].material;
    for (size_t i = 0; i < import->piece_count; i++)
        RC_TRY(add_piece(&work, &import->pieces[i], err));
    mesh->albedo_unknown = lacks_albedo(mesh);
    return RC_OK;
}
