/* What a mesh file says, in terms that glTF and OBJ share. Their readers fill it; flatten.c makes the mesh.
 */
#pragma once

#include "os/file.h"
#include <assimp/scene.h>
#include <rigcal/mesh.h>

enum { RC_MAX_MESH_FILE_BYTES = INT32_MAX };
#define RC_SKIN_ALBEDO                                                                                       \
    ((rc_linear_rgb){0.26, 0.155, 0.12}) /* a middling skin, for a mesh that has no colour */
#define RC_SKIN_ROUGHNESS 0.55           /* for a material that states none */
#define RC_BLEND_CUTOFF 0.5              /* nothing is blended: what is less opaque than this is left out */

/* An image that a material names. */
typedef struct {
    const char *path;         /* from the mesh's folder; NULL for none, or for one that is embedded */
    const rc_bytes *embedded; /* may be NULL */
} rc_image_source;

typedef enum {
    RC_OPACITY_RED,
    RC_OPACITY_GREEN,
    RC_OPACITY_BLUE,
    RC_OPACITY_ALPHA,
    RC_OPACITY_UNSTATED
} rc_opacity_channel;

typedef struct {
    rc_material material;            /* without its texels; `alpha_cutoff` is as the file states it */
    double alpha;                    /* a factor on the texture's and the vertices' */
    rc_image_source colour, opacity; /* with no `opacity`, the colour's own alpha counts */
    rc_opacity_channel opacity_channel;
    double uv_transform[2][3]; /* rows that take (u, v, 1) to u and v, from the top left */
} rc_material_source;

/* Triangles of one material, in one place. Each array but `positions` may be NULL. */
typedef struct {
    const char *name; /* of its node or object */
    bool continues;   /* the piece before belongs to the same one */
    size_t material;
    struct aiMatrix4x4 transform;
    const struct aiVector3D *positions, *normals, *uvs; /* uvs from the bottom left */
    const struct aiColor4D *colours;
    bool has_alpha; /* in `colours` */
    size_t vertex_count;
    uint32_t (*triangles)[3];
    size_t triangle_count;
} rc_piece;

typedef struct {
    const char *path;
    rc_mesh *mesh;               /* takes the notes, then the result */
    rc_arena arena;              /* for all that is not needed afterwards */
    const struct aiScene *scene; /* what Assimp read of a glTF file, or NULL */
    rc_material_source *materials;
    rc_piece *pieces;
    size_t material_count, piece_count;
    const char *noted[RC_MAX_MESH_NOTES]; /* the remarks made so far */
} rc_import;

/* White, opaque and without a texture. */
rc_material_source rc_material_source_plain(const char *name);
/* Names the texture after a file, without its folder or extension. */
void rc_material_name_texture(rc_material *material, const char *file);
static inline bool rc_image_source_is_set(rc_image_source image)
{
    return image.path || image.embedded;
}

/* Adds the note `<path>: material "<name>" <remark>`, unless an earlier material had this remark. */
rc_status rc_import_note(rc_import *import, const char *name, const char *remark, rc_error *err);
/* Reads a file that the mesh names. Release *out with rc_bytes_free. */
rc_status rc_import_read_beside(rc_bytes *out, const rc_import *import, const char *name, rc_error *err);

#define rc_import_fail_too_many(path, err)                                                                   \
    rc_fail(err, RC_ERR_LIMIT, "%s: the mesh has more than %d triangles, which is the limit", path,          \
            RC_MAX_TRIANGLES)
#define rc_import_fail_empty(path, err)                                                                      \
    rc_fail(err, RC_ERR_FORMAT, "%s: the mesh is empty: it has no triangles", path)
