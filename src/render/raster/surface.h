/* What a block of samples sees: from triangle numbers to places, normals and materials. */
#pragma once

#include "render/raster/block.h"
#include "render/raster/raster.h"

typedef struct {
    rc_lanes3 position_m, normal, colour;
    rc_lanes u, v;
} rc_corner;

typedef struct {
    rc_int_lanes covered; /* the other lanes hold finite values that mean nothing */
    rc_lanes3 position_m, normal, to_eye;
    rc_lanes3 albedo; /* without the vertex colour */
    rc_lanes roughness, metalness;
    rc_int_lanes triangles, materials;
    rc_corner corners[3]; /* of each lane's triangle; `colour` is set only where the mesh has colours */
    rc_lanes shares[3];   /* of each corner */
    rc_lanes side;        /* -1 where the corners' normals were turned to face the eye, else 1 */
    rc_lanes x, y;
} rc_surface;

typedef struct {
    rc_int_lanes triangles; /* at least one is not RC_NO_TRIANGLE */
    rc_lanes x, y;          /* pixels */
    int samples_per_pixel;
} rc_hits;

RC_LANES_INLINE rc_lanes3 rc_surface_colour(const rc_surface *surface)
{
    const rc_lanes3 first = surface->corners[0].colour;
    return rc_lanes3_step(
        rc_lanes3_step(first, rc_lanes3_sub(surface->corners[1].colour, first), surface->shares[1]),
        rc_lanes3_sub(surface->corners[2].colour, first), surface->shares[2]);
}

RC_LANES_DECLARE(void, rc_surface_resolve,
                 (rc_surface * out, const rc_mesh *mesh, const rc_camera *camera, const rc_hits *hits));
