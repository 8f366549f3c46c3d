/* What a block of samples sees: from triangle numbers to places, normals and materials. */
#pragma once

#include "render/block.h"

typedef struct {
    rc_int_lanes covered; /* the other lanes hold finite values that mean nothing */
    rc_lanes3 position_m, normal, to_eye;
    rc_lanes3 albedo;
    rc_lanes roughness, metalness;
} rc_surface;

typedef struct {
    rc_int_lanes triangles; /* at least one is not RC_NO_TRIANGLE */
    rc_lanes x, y;          /* pixels */
    int samples_per_pixel;
} rc_hits;

RC_LANES_DECLARE(void, rc_surface_resolve,
                 (rc_surface * out, const rc_mesh *mesh, const rc_camera *camera, const rc_hits *hits));
