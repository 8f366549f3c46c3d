/* Triangles to draw, in the rig's frame. */
#pragma once

#include <rigcal/base/arena.h>
#include <rigcal/base/limits.h>
#include <rigcal/colour/colour.h>
#include <stdint.h>

typedef struct {
    int width, height;
    uint8_t *rgba; /* [height][width][4]: sRGB colour, linear alpha; NULL for no texture */
} rc_texture;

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
    rc_triangle *triangles;
    rc_material *materials;
    rc_mesh_landmark *landmarks;
    size_t vertex_count, triangle_count, material_count, landmark_count;
} rc_mesh;
