/* Which triangle is nearest at each sample: for the camera, the shadow maps and the probes alike. */
#pragma once

#include "base/lanes.h"
#include "render/raster/tiling.h"
#include <rigcal/mesh.h>
#include <rigcal/scene.h>

enum {
    RC_SUBPIXEL_BITS = 8,
    RC_SUBPIXELS = 1 << RC_SUBPIXEL_BITS,
    RC_NO_TRIANGLE = -1,
    RC_MAX_CLIPPED = 8 /* corners of a triangle that five planes have cut */
};

enum {
    RC_OUT_LEFT = 1,
    RC_OUT_RIGHT = 2,
    RC_OUT_TOP = 4,
    RC_OUT_BOTTOM = 8,
    RC_OUT_NEAR = 16,
    RC_OUT_SIDES = 31,
    RC_NEEDS_CLIPPING = 32, /* nearer than the near plane, or too far off the picture for fixed point */
    RC_NOT_FINITE = 64
};

/* Nearness is linear across the picture and grows toward the eye: 1 / depth, or far - depth in a parallel
 * view. */
static inline double rc_nearness(const rc_camera *camera, double depth_m)
{
    return camera->parallel ? camera->far_m - depth_m : 1 / depth_m;
}

typedef struct {
    int32_t x, y; /* subpixels */
    float nearness;
    uint32_t flags;
} rc_screen_vertex;

/* A mesh as one camera sees it. */
typedef struct {
    const rc_mesh *mesh;
    rc_camera camera;
    rc_screen_vertex *vertices;
    bool both_sides; /* back faces of every material are drawn */
} rc_projection;

rc_status rc_project(rc_projection *out, rc_arena *arena, const rc_mesh *mesh, const rc_camera *camera,
                     rc_error *err);

typedef struct {
    rc_screen_vertex corners[RC_MAX_CLIPPED];
    float uv[RC_MAX_CLIPPED][2];
    int count;
} rc_clipped;

/* The convex part of a triangle that fixed point can hold. Neighbours get identical corners on shared edges.
 */
void rc_clip_triangle(rc_clipped *out, const rc_projection *projection, const rc_triangle *triangle);

/* Twice the area in subpixels; positive for a front face. */
static inline int64_t rc_screen_area(const rc_screen_vertex *a, const rc_screen_vertex *b,
                                     const rc_screen_vertex *c)
{
    return (int64_t)(c->x - a->x) * (b->y - a->y) - (int64_t)(b->x - a->x) * (c->y - a->y);
}

/* Samples lie in strips RC_STRIP wide, each from top to bottom, so that a block is one vector at any width.
 */
typedef struct {
    rc_rect window;         /* sides are multiples of RC_STRIP */
    int sample_x, sample_y; /* where a pixel is sampled, in subpixels */
    float *nearness;
    int32_t *triangles; /* NULL when only nearness is wanted */
} rc_raster;

static inline size_t rc_raster_size(const rc_raster *raster)
{
    return (size_t)rc_rect_width(raster->window) * (size_t)rc_rect_height(raster->window);
}

static inline size_t rc_raster_index(const rc_raster *raster, int x, int y)
{
    const size_t column = (size_t)(x - raster->window.x0), row = (size_t)(y - raster->window.y0);
    return (column / RC_STRIP * (size_t)rc_rect_height(raster->window) + row) * RC_STRIP + column % RC_STRIP;
}

/* Indices into a mesh's triangles; with `items` NULL, the first `count`. */
typedef struct {
    const uint32_t *items;
    size_t count;
} rc_triangle_list;

/* Clears to the far plane, then draws. Of equally near triangles the first stays. */
RC_LANES_DECLARE(void, rc_rasterize,
                 (const rc_raster *raster, const rc_projection *projection, rc_triangle_list list));

/* The triangles that may touch each tile of the picture, in the mesh's order. */
typedef struct {
    int columns, rows;
    size_t *starts; /* [tiles + 1], into `items` */
    uint32_t *items;
    bool *vertex_in_view; /* it is a corner of a triangle in some tile */
} rc_bins;

rc_status rc_bin_triangles(rc_bins *out, rc_arena *arena, const rc_projection *projection, rc_error *err);

static inline rc_triangle_list rc_bins_list(const rc_bins *bins, int tile)
{
    return (rc_triangle_list){bins->items + bins->starts[tile], bins->starts[tile + 1] - bins->starts[tile]};
}

/* It may reach past the picture. */
static inline rc_rect rc_bins_window(const rc_bins *bins, int tile)
{
    const int x = tile % bins->columns * RC_TILE, y = tile / bins->columns * RC_TILE;
    return (rc_rect){x, y, x + RC_TILE, y + RC_TILE};
}
