/* Which lights a part of the picture can see, by rays. */
#pragma once

#include <rigcal/mesh.h>
#include <rigcal/scene.h>

typedef struct {
    size_t pixels; /* that show the mesh */
    /* The fraction of rays from those pixels that reach each light's disc, whatever its cone and range. Rays
     * below a surface's horizon do not. NaN without pixels. */
    double reaching[RC_MAX_LIGHTS];
} rc_visibility;

/* Fills out[0 .. count), one for each box of the lighting frame's picture. */
rc_status rc_measure_visibility(rc_visibility *out, const rc_rect *boxes, size_t count, const rc_mesh *mesh,
                                const rc_lighting *lighting, rc_error *err);
