/* Triangles to draw, in the rig's frame. */
#pragma once

#include <rigcal/base/arena.h>
#include <rigcal/base/limits.h>
#include <rigcal/colour/colour.h>
#include <stdint.h>

typedef struct {
    int width, height;
    uint8_t *rgba;     /* [height][width][4]: sRGB colour, linear alpha; NULL for no texture */
    uint8_t *halvings; /* each smaller level in turn, down to one texel; NULL for none */
} rc_texture;

/* The side of a texture that has been halved `level` times. */
static inline int rc_texture_side(int full_side, int level)
{
    return rc_max_int(full_side >> level, 1);
}

/* Adds the smaller levels, without which fine detail sparkles at a distance. Call it once `rgba` is final. */
rc_status rc_texture_add_halvings(rc_texture *texture, rc_arena *arena, rc_error *err);

typedef struct {
    char name[RC_NAME_SIZE];
    rc_linear_rgb albedo; /* times the texture */
    rc_texture texture;
    double roughness, metalness;
    double alpha_cutoff; /* texels below it are holes; 0 for an opaque material */
    bool double_sided;
} rc_material;

typedef struct {
    float position_m[3], normal[3];
    float uv[2]; /* (0, 0) is the texture's top left; it repeats */
} rc_vertex;

typedef struct {
    uint32_t corners[3]; /* anticlockwise from outside */
    uint32_t material;
} rc_triangle;

typedef struct {
    char name[RC_NAME_SIZE];
    rc_vec3 position_m;
} rc_mesh_landmark;

/* A zeroed mesh is empty. Everything that it points to lives in its arena: rc_arena_free(&mesh.arena). */
typedef struct {
    rc_arena arena;
    rc_vertex *vertices;
    float (*colours)[3]; /* for each vertex, or NULL: a linear factor on the albedo */
    rc_triangle *triangles;
    rc_material *materials;
    rc_mesh_landmark *landmarks;
    size_t vertex_count, triangle_count, material_count, landmark_count;
} rc_mesh;

static inline rc_vec3 rc_vec3_from_floats(const float v[3])
{
    return (rc_vec3){v[0], v[1], v[2]};
}

static inline void rc_floats_from_vec3(float out[3], rc_vec3 v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

typedef struct {
    rc_vec3 low_m, high_m;
} rc_bounds;

/* Of the finite coordinates of `count` vertices. */
rc_bounds rc_vertex_bounds(const rc_vertex *vertices, size_t count);
