/* Arithmetic on meshes and their textures. */
#pragma once

#include <rigcal/mesh.h>

/* The side of a texture that has been halved `level` times. */
static inline int rc_texture_side(int full_side, int level)
{
    return rc_max_int(full_side >> level, 1);
}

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

/* Of the finite coordinates of the corners of `count` triangles. */
rc_bounds rc_mesh_bounds(const rc_mesh *mesh, size_t first, size_t count);

static inline rc_vec3 rc_bounds_centre(rc_bounds bounds)
{
    return rc_vec3_scale(rc_vec3_add(bounds.low_m, bounds.high_m), 0.5);
}

static inline double rc_bounds_radius(rc_bounds bounds)
{
    return rc_vec3_length(rc_vec3_sub(bounds.high_m, bounds.low_m)) / 2;
}

/* 0 inside. */
double rc_bounds_distance(rc_bounds bounds, rc_vec3 point_m);

/* Ignores letter case. NULL when the mesh has none of that name. */
const rc_mesh_landmark *rc_mesh_find_landmark(const rc_mesh *mesh, const char *name);
