/* Triangles to draw, in the rig's frame. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/colour.h>
#include <rigcal/error.h>
#include <stdint.h>

/* What lies past a texture's edge. */
typedef enum { RC_WRAP_REPEAT, RC_WRAP_CLAMP, RC_WRAP_MIRROR } rc_wrap;

typedef struct {
    int width, height;
    uint8_t *rgba;     /* [height][width][4]: sRGB colour, linear alpha; NULL for no texture */
    uint8_t *halvings; /* each smaller level in turn, down to one texel; NULL for none */
    rc_wrap wrap[2];   /* across and down */
} rc_texture;

/* Adds the smaller levels, without which fine detail sparkles at a distance. Call it once `rgba` is final. */
rc_status rc_texture_add_halvings(rc_texture *texture, rc_arena *arena, rc_error *err);

typedef struct {
    char name[RC_NAME_SIZE];
    rc_linear_rgb albedo; /* times the texture */
    rc_texture texture;
    double roughness, metalness;
    double alpha_cutoff; /* texels below it are holes; 0 for an opaque material */
    bool double_sided;
    bool albedo_unknown; /* its file gave no texture or vertex colours, so `albedo` is one flat guess */
    char texture_name[RC_NAME_SIZE]; /* without its folder or extension; may be empty */
} rc_material;

typedef struct {
    float position_m[3], normal[3];
    float uv[2]; /* (0, 0) is the texture's top left */
} rc_vertex;

typedef struct {
    uint32_t corners[3]; /* anticlockwise from outside */
    uint32_t material;
} rc_triangle;

typedef struct {
    char name[RC_NAME_SIZE];
    rc_vec3 position_m;
} rc_mesh_landmark;

/* The world has baked light and casts no shadow. A figure is an object with a blob shadow under it. */
typedef enum { RC_PART_OBJECT, RC_PART_FIGURE, RC_PART_WORLD } rc_part_kind;

/* A run of triangles that a prelit scene lights as one. It ends where the next begins. */
typedef struct {
    rc_part_kind kind;
    size_t first_triangle;
} rc_part;

enum { RC_MAX_MESH_NOTES = 8 };

/* A zeroed mesh is empty. Everything that it points to lives in its arena: rc_arena_free(&mesh.arena). */
typedef struct {
    rc_arena arena;
    rc_vertex *vertices;
    /* For each vertex, 0 to 1, or NULL: a factor on the albedo, or a prelit world's light. */
    float (*colours)[3];
    rc_triangle *triangles;
    rc_material *materials;
    rc_mesh_landmark *landmarks;
    size_t vertex_count, triangle_count, material_count, landmark_count;
    /* The first starts at 0. With none, all is world if it has colours and one object if not. */
    rc_part *parts;
    size_t part_count;
    bool albedo_unknown;                  /* so it is for the material that covers most of the head */
    const char *notes[RC_MAX_MESH_NOTES]; /* sentences for the user: what is not drawn as the file has it */
    size_t note_count;
} rc_mesh;

/* Reads glTF, GLB or OBJ (docs/meshes.md). Applies node transforms, default morph weights and skins, decodes
 * textures, and reads the landmarks in <stem>.landmarks.json if that file exists. A failure leaves nothing to
 * release. */
rc_status rc_mesh_load(rc_mesh *out, const char *path, rc_error *err);
