/* Rays through Embree: soft shadows and ambient occlusion. */
#pragma once

#include "render/lights/lamp.h"
#include "render/raster/surface.h"

typedef struct rc_tracer rc_tracer;

/* Rays stop at the triangles of `casters`, on either side, except through holes in their textures. The mesh
 * and the list are borrowed. On success the caller releases *out with rc_tracer_free, which accepts NULL. */
rc_status rc_tracer_create(rc_tracer **out, const rc_mesh *mesh, rc_triangle_list casters, rc_error *err);
void rc_tracer_free(rc_tracer *tracer);

/* Embree's packet of rays at this width. */
typedef struct {
    _Alignas(sizeof(rc_lanes)) rc_lanes3 origin_m;
    rc_lanes start;
    rc_lanes3 direction;
    rc_lanes time, end; /* `end` comes back negative where a ray is blocked */
    rc_int_lanes mask, id, flags;
} rc_ray_packet;

/* `packet` is an rc_ray_packet of `width` lanes, and `wanted` that many comparison results, aligned alike. */
void rc_tracer_test(const rc_tracer *tracer, void *packet, const void *wanted, int width);

typedef enum {
    RC_WEIGH_BY_COSINE, /* the share of the light that would arrive if nothing were in the way */
    RC_WEIGH_EVENLY     /* the share of the rays; those below the surface's horizon are blocked */
} rc_ray_weights;

/* How much of the lamp's disc each lane of `wanted` sees; the others get 1. */
RC_LANES_DECLARE(void, rc_trace_lamp,
                 (rc_lanes * visibility, const rc_tracer *tracer, const rc_lamp *lamp,
                  const rc_surface *surface, unsigned wanted, rc_ray_weights weights));

/* The cosine-weighted share of directions that are clear for `radius_m`. Noisy until rc_screen_smooth. */
RC_LANES_DECLARE(void, rc_trace_openness,
                 (rc_lanes * openness, const rc_tracer *tracer, const rc_surface *surface, float radius_m));
