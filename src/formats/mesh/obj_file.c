#include "formats/mesh/obj_file.h"

#include "formats/mesh/obj_text.h"
#include "formats/mesh/polygon.h"
#include <assimp/cimport.h>
#include <string.h>

/* The vertex that a position last became. */
typedef struct {
    rc_obj_corner corner;
    uint32_t vertex;
} last_use;

/* The arrays of which each piece has a part. */
typedef struct {
    const rc_obj_text *text;
    const rc_obj_corner *next_corner;
    const uint32_t *next_face;
    last_use *uses;
    struct aiVector3D *attributes[RC_OBJ_ATTRIBUTES];
    struct aiColor4D *colours;
    uint32_t (*triangles)[3], *polygon;
    uint32_t vertex_count;
} builder;

/* Corners that are alike share a vertex, within the piece that starts at vertex `first`. */
static uint32_t find_vertex(builder *work, rc_piece *piece, uint32_t first, rc_obj_corner corner)
{
    const size_t position = corner.numbers[RC_OBJ_POSITION] - 1;
    last_use *use = &work->uses[position];
    if (use->vertex >= first && memcmp(&use->corner, &corner, sizeof corner) == 0)
        return use->vertex - first;
    *use = (last_use){corner, work->vertex_count++};
    for (int kind = 0; kind < RC_OBJ_ATTRIBUTES; kind++)
        if (corner.numbers[kind])
            work->attributes[kind][use->vertex] =
                ((const struct aiVector3D *)work->text->attributes[kind].items)[corner.numbers[kind] - 1];
    if (corner.numbers[RC_OBJ_UV])
        piece->uvs = work->attributes[RC_OBJ_UV] + first;
    const struct aiVector3D *colours = work->text->colours.items;
    if (position < work->text->colours.count && !isnan(colours[position].x)) {
        work->colours[use->vertex] =
            (struct aiColor4D){colours[position].x, colours[position].y, colours[position].z, 1};
        piece->colours = work->colours + first;
    } else if (colours) {
        work->colours[use->vertex] = (struct aiColor4D){1, 1, 1, 1};
    }
    return use->vertex - first;
}

static rc_status add_faces(rc_piece *piece, builder *work, const rc_obj_run *run, const char *path,
                           rc_error *err)
{
    const uint32_t first = work->vertex_count;
    piece->positions = work->attributes[RC_OBJ_POSITION] + first;
    piece->normals = work->attributes[RC_OBJ_NORMAL] + first;
    piece->triangles = work->triangles;
    for (size_t face = 0; face < run->face_count; face++) {
        const uint32_t count = *work->next_face++;
        for (uint32_t i = 0; i < count; i++)
            work->polygon[i] = find_vertex(work, piece, first, *work->next_corner++);
        if (!rc_polygon_cut(work->triangles, work->polygon, count, piece->positions))
            return rc_fail(err, RC_ERR_LIMIT,
                           "%s: \"%s\" has a concave face of more than %d corners; export it as triangles",
                           path, run->object, RC_MAX_CONCAVE_CORNERS);
        work->triangles += count - 2;
        piece->triangle_count += count - 2;
    }
    piece->vertex_count = work->vertex_count - first;
    return RC_OK;
}

/* Without Kd, a texture or the vertex colours are the whole albedo. */
static rc_status choose_material(size_t *index, rc_import *import, const rc_obj_text *text, const char *name,
                                 rc_error *err)
{
    *index = name ? rc_mtl_find(import, name) : 0;
    rc_material_source *source = &import->materials[*index];
    if (name && *index == 0 && text->library.count > 0)
        RC_TRY(rc_import_note(import, name, "is in no material library.", err));
    if (!isnan(source->material.albedo.r))
        return RC_OK;
    const bool is_painted = text->colours.count > 0 || source->colour.path;
    source->material.albedo = is_painted ? (rc_linear_rgb){1, 1, 1} : RC_SKIN_ALBEDO;
    return is_painted ? RC_OK
                      : rc_import_note(import, source->material.name,
                                       "has no colour, so it is drawn as untextured skin.", err);
}

static rc_status list_pieces(rc_import *import, const rc_obj_text *text, rc_error *err)
{
    rc_arena *arena = &import->arena;
    builder work = {.text = text, .next_corner = text->corners.items, .next_face = text->faces.items};
    RC_TRY(rc_mtl_list(import, &text->library, err));
    RC_ALLOC(work.uses, arena, text->attributes[RC_OBJ_POSITION].count, err);
    for (int kind = 0; kind < RC_OBJ_ATTRIBUTES; kind++)
        RC_ALLOC(work.attributes[kind], arena, text->corners.count, err);
    RC_ALLOC(work.colours, arena, text->colours.count ? text->corners.count : 0, err);
    RC_ALLOC(work.triangles, arena, text->triangle_count, err);
    RC_ALLOC(work.polygon, arena, text->triangle_count + 2, err);
    RC_ALLOC(import->pieces, arena, text->runs.count, err);
    const rc_obj_run *runs = text->runs.items;
    for (size_t i = 0; i < text->runs.count; i++) {
        rc_piece *piece = &import->pieces[import->piece_count++];
        *piece =
            (rc_piece){.name = runs[i].object, .continues = i > 0 && runs[i].object == runs[i - 1].object};
        aiIdentityMatrix4(&piece->transform);
        RC_TRY(choose_material(&piece->material, import, text, runs[i].material, err));
        RC_TRY(add_faces(piece, &work, &runs[i], import->path, err));
    }
    return RC_OK;
}

rc_status rc_obj_read(rc_import *import, rc_bytes bytes, rc_error *err)
{
    rc_obj_text text;
    rc_status status = rc_obj_text_read(&text, import, bytes, err);
    if (status == RC_OK)
        status = list_pieces(import, &text, err);
    rc_obj_text_free(&text);
    return status;
}
